# From the repository's root: docker build -f deploy/Dockerfile -t holdpoint .
FROM maven:3.9-eclipse-temurin-25 AS build
WORKDIR /build
COPY pom.xml ./
COPY db db
COPY src/main src/main
# The image runs on glibc Linux, so it needs no other system's PostgreSQL.
RUN --mount=type=cache,target=/root/.m2 \
    mvn -B -ntp -Dquick -Dmaven.test.skip package \
    && java -Djarmode=tools -jar target/holdpoint.jar extract --layers --destination layers \
    && rm layers/dependencies/lib/embedded-postgres-binaries-darwin-* \
        layers/dependencies/lib/embedded-postgres-binaries-windows-* \
        layers/dependencies/lib/embedded-postgres-binaries-*-alpine-*

FROM eclipse-temurin:25-jre-noble AS application
RUN useradd --uid 10001 --user-group --no-create-home holdpoint \
    && install --directory --owner holdpoint --group holdpoint --mode 700 /data
WORKDIR /app
COPY --from=build /build/layers/dependencies/ ./
COPY --from=build /build/layers/application/ ./
USER 10001:10001

# One start on a throwaway database makes the cache that halves every later one. Its machine code would tie it to this CPU.
FROM application AS training
RUN HOLDPOINT_DATA_DIR=/tmp/training java -XX:AOTCacheOutput=/tmp/holdpoint.aot \
    -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching -Dspring.context.exit=onRefresh -jar holdpoint.jar

FROM application
COPY --from=training --chown=0:0 /tmp/holdpoint.aot ./
ENV SERVER_ADDRESS=0.0.0.0 HOLDPOINT_DATA_DIR=/data
VOLUME /data
EXPOSE 8080 8081
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=70", "-XX:+ExitOnOutOfMemoryError", "-XX:AOTCache=holdpoint.aot", "-jar", "holdpoint.jar"]
