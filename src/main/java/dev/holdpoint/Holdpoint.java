package dev.holdpoint;

import dev.holdpoint.operations.Commands;
import java.time.Clock;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.Bean;
import org.springframework.scheduling.annotation.EnableScheduling;

@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
@EnableScheduling
public class Holdpoint {

    public static void main(String[] args) {
        if (Commands.isCommand(args)) {
            System.exit(Commands.run(args));
        }
        SpringApplication.run(Holdpoint.class, args);
        // An idle node would otherwise keep the heap that its start needed, up to 200 MiB more than it uses.
        System.gc();
    }

    @Bean
    Clock clock() {
        return Clock.systemUTC();
    }
}
