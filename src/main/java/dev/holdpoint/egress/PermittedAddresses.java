package dev.holdpoint.egress;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;

/** Hands the client only permitted addresses. It connects to exactly these, so a name cannot change in between. */
final class PermittedAddresses extends SystemDefaultDnsResolver {

    /** Every address of the host is outside the policy. */
    static final class Blocked extends UnknownHostException {}

    private final AddressPolicy policy;
    private final boolean overTls;

    PermittedAddresses(AddressPolicy policy, boolean overTls) {
        this.policy = policy;
        this.overTls = overTls;
    }

    @Override
    public InetAddress[] resolve(String host) throws UnknownHostException {
        InetAddress[] permitted = Arrays.stream(super.resolve(host))
                .filter(address -> policy.permits(address, overTls)).toArray(InetAddress[]::new);
        if (permitted.length == 0) {
            throw new Blocked();
        }
        return permitted;
    }
}
