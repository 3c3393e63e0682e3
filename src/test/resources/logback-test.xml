<configuration>
  <!-- Spring Boot's own set-up, in force already while the tests' database starts. -->
  <include resource="org/springframework/boot/logging/logback/defaults.xml"/>
  <include resource="org/springframework/boot/logging/logback/console-appender.xml"/>
  <logger name="io.zonky" level="warn"/>
  <root level="info">
    <appender-ref ref="CONSOLE"/>
  </root>
</configuration>
