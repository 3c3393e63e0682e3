package dev.holdpoint.operations;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Set;
import org.springframework.boot.context.config.ConfigDataEnvironmentPostProcessor;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.core.env.Environment;
import org.springframework.core.env.StandardEnvironment;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** What the jar does besides serving. The commands read the same settings as the service. */
@Command(name = "java -jar holdpoint.jar", mixinStandardHelpOptions = true, scope = ScopeType.INHERIT,
        subcommands = {KeysetCommands.class, HelpCommand.class}, description = "With no command, runs the service.")
public final class Commands {

    private Commands() {}

    /** Any other option is a setting of the service, as in {@code --server.port=9090}. */
    public static boolean isCommand(String[] arguments) {
        return arguments.length > 0
                && (!arguments[0].startsWith("--") || Set.of("--help", "--version").contains(arguments[0]));
    }

    /** Returns the exit status. */
    public static int run(String[] arguments) {
        LoggingSystem.get(Commands.class.getClassLoader()).setLogLevel(LoggingSystem.ROOT_LOGGER_NAME, LogLevel.OFF);
        var line = new CommandLine(new Commands());
        line.getCommandSpec().version("Holdpoint " + Commands.class.getPackage().getImplementationVersion());
        return line.setExecutionExceptionHandler((failure, command, _) -> {
            command.getErr().println(StartFailure.explain(failure).orElseThrow(() -> failure));
            return 1;
        }).execute(arguments);
    }

    static Environment settings() {
        var environment = new StandardEnvironment();
        TypedSettings.clean(environment);
        ConfigurationPropertySources.attach(environment);
        ConfigDataEnvironmentPostProcessor.applyTo(environment);
        return environment;
    }

    @Command(description = "Write the database to FILE, as it is at one moment. The service may be running.")
    void backup(@Parameters(paramLabel = "FILE") Path file) throws SQLException {
        try (var database = OpenedDatabase.existing(settings())) {
            long rows = new Backup(file).write(database.dataSource());
            System.out.println("Wrote " + rows + " rows to " + file + ". They open only with the master keyset, "
                    + database.keysetFile() + ": keep a copy of that, apart from the backup.");
        } catch (IOException e) {
            throw new Refusal("The backup " + file + " was not written (" + e + ").");
        }
    }

    @Command(description = "Fill an empty database from a backup. Stop the service first.")
    void restore(@Parameters(paramLabel = "FILE") Path file) throws SQLException {
        try (var database = OpenedDatabase.orCreated(settings())) {
            long rows = new Backup(file).restore(database.dataSource());
            System.out.println("Restored " + rows + " rows. Before you start the service, put the master keyset that"
                    + " goes with them at " + database.keysetFile() + ".");
        } catch (IOException e) {
            throw new Refusal("The backup " + file + " was not restored (" + e + ").");
        }
    }
}
