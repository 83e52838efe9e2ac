FROM maven:3.9-eclipse-temurin-25 AS build
WORKDIR /source
COPY . .
RUN mkdir /veilsum && tar -xzf "$(bin/release)" -C /veilsum --strip-components=1

FROM debian:13-slim
COPY --from=build /veilsum /opt/veilsum
RUN useradd --uid 10001 --no-create-home --home-dir /data veilsum && install -d -o veilsum -m 700 /data
ENV PATH=/opt/veilsum/bin:$PATH LANG=C.UTF-8
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["veilsum"]
