package dev.holdpoint.vault;

import com.google.crypto.tink.Aead;
import com.google.crypto.tink.Mac;

/** A tenant's keysets, unwrapped and ready for use. */
record TenantKeys(Aead data, Mac fingerprint) {}
