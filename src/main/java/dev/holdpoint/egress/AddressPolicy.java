package dev.holdpoint.egress;

import java.net.InetAddress;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.boot.http.client.InetAddressFilter;

/** Which addresses may be connected to: public ones over TLS, and the operator's ranges in any way. */
final class AddressPolicy {

    private static final Pattern RANGE = Pattern.compile("([0-9a-fA-F:.]+)(?:/([0-9]{1,3}))?");

    /** Ranges that embed an IPv4 address, which may be a private one, and that Spring counts as external. */
    private static final String[] TRANSLATED = {"::/96", "::ffff:0:0:0/96", "64:ff9b:1::/48"};

    private final InetAddressFilter external = InetAddressFilter.externalAddresses().andNot(TRANSLATED);
    private final InetAddressFilter allowed;

    AddressPolicy(List<String> ranges) {
        allowed = InetAddressFilter.of(ranges.stream().map(String::strip).filter(range -> !range.isEmpty())
                .map(AddressPolicy::checked).toArray(String[]::new));
    }

    boolean permits(InetAddress address, boolean overTls) {
        return allowed.matches(address) || (overTls && external.matches(address));
    }

    private static String checked(String range) {
        Matcher parts = RANGE.matcher(range);
        String remedy = "HOLDPOINT_EGRESS_ALLOW has '" + range + "', which is not a CIDR range."
                + " List ranges with commas, such as 127.0.0.1/32,10.0.0.0/8; host names are not taken.";
        if (!parts.matches()) {
            throw new IllegalArgumentException(remedy);
        }
        int bits;
        try {
            bits = InetAddress.ofLiteral(parts.group(1)).getAddress().length * Byte.SIZE;
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(remedy, e);
        }
        if (parts.group(2) != null && Integer.parseInt(parts.group(2)) > bits) {
            throw new IllegalArgumentException(remedy);
        }
        return range;
    }
}
