package dev.holdpoint.operations;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** The database that the settings name, for a command. An embedded one that is not running is started for it. */
record OpenedDatabase(DataSource dataSource, String keysetFile, Closeable server) implements Closeable {

    static OpenedDatabase existing(Environment settings) throws IOException {
        DataDirectory directory = DataDirectory.of(settings);
        if (Standalone.applies(settings) && Files.notExists(directory.database())) {
            throw new Refusal("There is no database in " + directory.path()
                    + ". Set HOLDPOINT_DATA_DIR or SPRING_DATASOURCE_URL as the service has it.");
        }
        return orCreated(settings);
    }

    static OpenedDatabase orCreated(Environment settings) throws IOException {
        if (!Standalone.applies(settings)) {
            return new OpenedDatabase(
                    new DriverManagerDataSource(settings.getRequiredProperty("spring.datasource.url"),
                            settings.getProperty("spring.datasource.username", ""),
                            settings.getProperty("spring.datasource.password", "")),
                    settings.getProperty("holdpoint.keyset-file", "HOLDPOINT_KEYSET_FILE"), () -> {});
        }
        DataDirectory directory = DataDirectory.of(settings);
        directory.create();
        String keyset = settings.getProperty("holdpoint.keyset-file", directory.keysetFile().toString());
        Optional<String> running = EmbeddedDatabase.runningUrl(directory);
        if (running.isPresent()) {
            return new OpenedDatabase(embedded(running.get(), directory), keyset, () -> {});
        }
        var started = new EmbeddedDatabase(directory);
        return new OpenedDatabase(embedded(started.url(), directory), keyset, started);
    }

    @Override
    public void close() throws IOException {
        server.close();
    }

    private static DataSource embedded(String url, DataDirectory directory) throws IOException {
        return new DriverManagerDataSource(url, EmbeddedDatabase.USER, directory.databasePassword());
    }
}
