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

FROM eclipse-temurin:25-jre-noble
RUN useradd --uid 10001 --user-group --no-create-home holdpoint \
    && install --directory --owner holdpoint --group holdpoint --mode 700 /data
WORKDIR /app
COPY --from=build /build/layers/dependencies/ ./
COPY --from=build /build/layers/application/ ./
USER 10001:10001
ENV SERVER_ADDRESS=0.0.0.0 HOLDPOINT_DATA_DIR=/data
VOLUME /data
EXPOSE 8080 8081
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=70", "-XX:+ExitOnOutOfMemoryError", "-jar", "holdpoint.jar"]
