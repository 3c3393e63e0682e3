package dev.holdpoint.vault;

/** The master keyset cannot be used or changed as asked. The message is a whole sentence for the operator. */
public class KeysetRefused extends RuntimeException {

    KeysetRefused(String message) {
        super(message);
    }
}
