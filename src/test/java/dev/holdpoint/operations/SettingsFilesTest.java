package dev.holdpoint.operations;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.config.ConfigDataEnvironmentPostProcessor;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

class SettingsFilesTest {

    @ParameterizedTest
    @CsvSource({"application.properties, spring.datasource.password=Büro",
            "application.yaml, spring.datasource.password: Büro"})
    void aFileAsAnEditorSavedItReadsLikeACleanOne(String name, String line, @TempDir Path directory) throws Exception {
        for (String saved : List.of(line + "\n", "\uFEFF" + line + "\r\n")) {
            Files.writeString(directory.resolve(name), saved);
            var settings = new StandardEnvironment();
            settings.getPropertySources()
                    .addFirst(new MapPropertySource("test", Map.of("spring.config.location", directory + "/")));
            ConfigurationPropertySources.attach(settings);

            ConfigDataEnvironmentPostProcessor.applyTo(settings);

            assertThat(settings.getProperty("spring.datasource.password")).isEqualTo("Büro");
        }
    }
}
