server:
  address: 127.0.0.1
  port: 8080
  # A JWT that lists many groups is past the usual 8 KiB.
  max-http-request-header-size: 16KB
  # Only the static files of the widget and the console.
  compression:
    enabled: true
    mime-types: text/javascript, text/css, text/html, image/svg+xml
    min-response-size: 256B
  tomcat:
    # Each long-poll and event stream holds a connection, its buffers and a virtual thread.
    max-connections: 30000
    max-http-response-header-size: 4KB
    accept-count: 4096
    max-keep-alive-requests: -1
    connection-timeout: 20s
    # Longer than the 60 seconds for which load balancers commonly keep an idle connection.
    keep-alive-timeout: 75s
    # A client that is still sending an oversized body can read the refusal only if the rest is taken from it.
    max-swallow-size: 64MB

spring:
  application:
    name: holdpoint
  main:
    banner-mode: "off"
  threads:
    virtual:
      enabled: true
  autoconfigure:
    exclude:
      - org.springframework.boot.security.autoconfigure.UserDetailsServiceAutoConfiguration
  datasource:
    hikari:
      pool-name: holdpoint
      maximum-pool-size: 16
      minimum-idle: 4
      # A database that is down gives a quick 503.
      connection-timeout: 2000
      validation-timeout: 1000
      data-source-properties:
        ApplicationName: holdpoint
        connectTimeout: 2
        socketTimeout: 30
        tcpKeepAlive: true
        # PostgreSQL's error details quote rows, and exceptions end up in logs.
        logServerErrorDetail: false
  jpa:
    open-in-view: false
    hibernate:
      ddl-auto: none
    properties:
      hibernate.boot.allow_jdbc_metadata_access: false
      jakarta.persistence.database-product-name: PostgreSQL
      jakarta.persistence.database-major-version: 15
  mvc:
    publish-request-handled-events: false
    formcontent:
      filter:
        enabled: false
    servlet:
      load-on-startup: 1
  servlet:
    multipart:
      enabled: false
  security:
    filter:
      dispatcher-types: request

management:
  server:
    address: ${server.address}
    port: 8081
  endpoints:
    web:
      exposure:
        include: health, info, prometheus, nodes, calls, tenants, keyset
  endpoint:
    health:
      probes:
        enabled: true
      group:
        readiness:
          include: readinessState, db
  tracing:
    sampling:
      probability: 1.0
    baggage:
      enabled: false
  observations:
    enable:
      tasks.scheduled: false
  metrics:
    data:
      repository:
        autotime:
          enabled: false

springdoc:
  paths-to-match: /v1/**
  default-produces-media-type: application/json
  writer-with-order-by-keys: true

logging:
  include-application-name: false
  pattern:
    correlation: "%replace([%X{traceId}] ){'\\[\\] ', ''}"
  level:
    # A start that fails is told of once, in one line.
    org.springframework.boot.web.server.servlet.context: error
    org.springframework.boot.tomcat: "off"
    org.springframework.boot.autoconfigure.logging: warn
    # At debug or trace these quote queries, headers, bodies and rows, so they do not follow the root level.
    org.springframework.web: info
    org.springframework.security: info
    org.springframework.jdbc: info
    org.apache.coyote: warn
    org.apache.tomcat: warn
    org.postgresql: error
    com.nimbusds: info
    org.springframework.web.servlet.PageNotFound: error
    org.flywaydb: warn
    org.hibernate: warn
    org.apache.catalina: warn
    org.springframework.data.repository: warn
    org.springframework.orm.jpa: warn
    org.springdoc: error
    com.zaxxer.hikari: warn
    io.zonky: warn
