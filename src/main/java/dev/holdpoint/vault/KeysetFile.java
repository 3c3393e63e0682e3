package dev.holdpoint.vault;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;

/** The file that holds the master keyset, in Tink's JSON format. */
public record KeysetFile(Path path) {

    public void create() {
        if (Files.exists(path)) {
            throw new KeysetRefused(path + " exists. It was left as it is: data sealed under it would be lost.");
        }
        write(Keyset.forSealing());
    }

    public List<Long> keyIds() {
        return read().ids();
    }

    public long primaryId() {
        return read().primaryId();
    }

    /** The new key opens, but wraps nothing until it is promoted. Returns its id. */
    public long add() {
        Keyset grown = read().withNewKey();
        write(grown);
        return grown.ids().getLast();
    }

    public void promote(long id) {
        write(holding(id).withPrimary(id));
    }

    /**
     * Removes a key, if the running nodes report that nothing depends on it. Earlier backups still do, so the keyset
     * is first saved as it was. Returns where.
     */
    public Path retire(long id, List<KeysetStatus> nodes) {
        Keyset keyset = holding(id);
        if (id == keyset.primaryId()) {
            throw new KeysetRefused("Key " + id + " is the primary key. Add and promote another first.");
        }
        for (KeysetStatus node : nodes) {
            if (node.primary() != keyset.primaryId()) {
                throw new KeysetRefused("A node's primary key is " + node.primary() + ", and this file's is "
                        + keyset.primaryId() + ". Give this file to every node, then rewrap.");
            }
        }
        if (nodes.stream().anyMatch(node -> node.needs(id))) {
            throw new KeysetRefused("Key " + id + " still wraps stored keys. POST /actuator/keyset to rewrap them.");
        }
        var before = new KeysetFile(path.resolveSibling(path.getFileName() + ".before-" + id));
        before.write(keyset);
        write(keyset.without(id));
        return before.path();
    }

    Keyset read() {
        try {
            return Keyset.fromJson(SecretFiles.read(path));
        } catch (IOException e) {
            throw new KeysetRefused("The master keyset " + path + " cannot be read (" + e.getClass().getSimpleName()
                    + "). Check HOLDPOINT_KEYSET_FILE and the file's permissions.");
        } catch (GeneralSecurityException _) {
            throw new KeysetRefused(path + " is not a master keyset. Make one with: keyset create FILE");
        }
    }

    private Keyset holding(long id) {
        Keyset keyset = read();
        if (!keyset.ids().contains(id)) {
            throw new KeysetRefused(path + " has no key " + id + ". It has " + keyset.ids() + ".");
        }
        return keyset;
    }

    private void write(Keyset keyset) {
        try {
            SecretFiles.write(path, keyset.toJson());
        } catch (IOException e) {
            throw new KeysetRefused(path + " cannot be written (" + e.getClass().getSimpleName()
                    + "). Check that its directory exists and is yours.");
        }
    }
}
