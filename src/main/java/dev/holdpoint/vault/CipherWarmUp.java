package dev.holdpoint.vault;

import com.google.crypto.tink.Aead;
import java.security.GeneralSecurityException;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The JDK uses the processor's AES-GCM only from methods that it has compiled, and it compiles those for large values only
 * after thousands of them. Until then a mebibyte takes 17 ms instead of one. So the first large value sets off a third
 * of a second of practice, with a key that is thrown away.
 */
final class CipherWarmUp {

    private static final int LARGE = 64 << 10;
    private static final int ROUNDS = 20_000;

    // The JDK takes another path from 512 bytes, and yet another past a mebibyte.
    private static final int SHORTEST = 500;
    private static final int SPREAD = 200;
    private static final int LONGEST = (1 << 20) + 100;

    private static final AtomicBoolean BEGUN = new AtomicBoolean();

    private CipherWarmUp() {}

    static void notice(byte[] value) {
        if (value.length >= LARGE && !BEGUN.getAndSet(true)) {
            Thread.ofPlatform().name("cipher-warm-up").daemon().start(CipherWarmUp::practise);
        }
    }

    private static void practise() {
        try {
            Aead cipher = Keyset.forSealing().aead();
            byte[] context = new byte[50];
            for (int round = 0; round < ROUNDS; round++) {
                byte[] value = new byte[round % (ROUNDS / 4) == 1000 ? LONGEST : SHORTEST + round % SPREAD];
                cipher.decrypt(cipher.encrypt(value, context), context);
            }
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Sealing failed", e);
        }
    }
}
