FROM debian:bookworm-slim AS build
WORKDIR /source
COPY scripts/setup.sh scripts/
RUN scripts/setup.sh build
COPY . .
RUN cmake --preset release && cmake --build build --target noisewire && strip build/bin/*

FROM debian:bookworm-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
      libfmt9 libhwy1 libpng16-16 libprotobuf-lite32 libspdlog1.10 libtomlplusplus3 libxxhash0 libzstd1 \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --create-home noisewire
COPY --from=build /source/build/bin/ /source/docker/as-folder-owner.sh /usr/local/bin/
COPY examples /examples
USER noisewire
WORKDIR /home/noisewire
CMD ["noisewire", "--help"]
