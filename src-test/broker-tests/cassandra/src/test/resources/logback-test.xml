<configuration>
  <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
    <encoder><pattern>%level %logger{0} %msg%n</pattern></encoder>
  </appender>
  <!-- The driver reports every failed login, and the test reads those from its exceptions. -->
  <logger name="com.datastax" level="ERROR"/>
  <root level="INFO"><appender-ref ref="out"/></root>
</configuration>
