package dev.holdpoint.vault;

import com.google.crypto.tink.Aead;
import com.google.crypto.tink.Configuration;
import com.google.crypto.tink.InsecureSecretKeyAccess;
import com.google.crypto.tink.KeysetHandle;
import com.google.crypto.tink.Mac;
import com.google.crypto.tink.RegistryConfiguration;
import com.google.crypto.tink.TinkJsonProtoKeysetFormat;
import com.google.crypto.tink.TinkProtoKeysetFormat;
import com.google.crypto.tink.aead.AeadConfig;
import com.google.crypto.tink.aead.PredefinedAeadParameters;
import com.google.crypto.tink.mac.PredefinedMacParameters;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.stream.IntStream;

/** An immutable Tink keyset. Key ids are unsigned, as Tink's own files and tools show them. */
final class Keyset {

    private interface Step<T> {
        T run() throws GeneralSecurityException;
    }

    static {
        try {
            AeadConfig.register();
        } catch (GeneralSecurityException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    private static final Configuration TINK = surely(RegistryConfiguration::get);

    private final KeysetHandle handle;

    private Keyset(KeysetHandle handle) {
        this.handle = handle;
    }

    static Keyset forSealing() {
        return surely(() -> new Keyset(KeysetHandle.generateNew(PredefinedAeadParameters.AES256_GCM, TINK)));
    }

    static Keyset forFingerprints() {
        return surely(() -> new Keyset(KeysetHandle.generateNew(PredefinedMacParameters.HMAC_SHA256_256BITTAG, TINK)));
    }

    static Keyset fromJson(String json) throws GeneralSecurityException {
        var keyset = new Keyset(TinkJsonProtoKeysetFormat.parseKeyset(json, TINK, InsecureSecretKeyAccess.get()));
        keyset.handle.getPrimitive(TINK, Aead.class);
        return keyset;
    }

    String toJson() {
        return surely(() -> TinkJsonProtoKeysetFormat.serializeKeyset(handle, TINK, InsecureSecretKeyAccess.get()));
    }

    byte[] wrap(Keyset inner, byte[] context) {
        return surely(() -> TinkProtoKeysetFormat.serializeEncryptedKeyset(inner.handle, aead(), context, TINK));
    }

    Keyset unwrap(byte[] wrapped, byte[] context) throws GeneralSecurityException {
        return new Keyset(TinkProtoKeysetFormat.parseEncryptedKeyset(wrapped, aead(), context, TINK));
    }

    Aead aead() {
        return surely(() -> handle.getPrimitive(TINK, Aead.class));
    }

    Mac mac() {
        return surely(() -> handle.getPrimitive(TINK, Mac.class));
    }

    /** Oldest first. */
    List<Long> ids() {
        return IntStream.range(0, handle.size()).mapToObj(i -> Integer.toUnsignedLong(handle.getAt(i).getId()))
                .toList();
    }

    long primaryId() {
        return Integer.toUnsignedLong(handle.getPrimary().getId());
    }

    Keyset withNewKey() {
        return surely(() -> new Keyset(KeysetHandle.newBuilder(handle)
                .addEntry(KeysetHandle.generateEntryFromParameters(PredefinedAeadParameters.AES256_GCM).withRandomId())
                .build()));
    }

    Keyset withPrimary(long id) {
        KeysetHandle.Builder builder = KeysetHandle.newBuilder(handle);
        builder.getAt(ids().indexOf(id)).makePrimary();
        return surely(() -> new Keyset(builder.build()));
    }

    Keyset without(long id) {
        return surely(() -> new Keyset(KeysetHandle.newBuilder(handle).deleteAt(ids().indexOf(id)).build()));
    }

    /** For steps that fail only if the JVM lacks AES-GCM or HMAC. */
    private static <T> T surely(Step<T> step) {
        try {
            return step.run();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
