# `docker compose up` sends a file through three containers, and leaves what arrives and a page about it in received/.
# NOISEWIRE_FILE, NOISEWIRE_CODE, NOISEWIRE_CHANNEL and NOISEWIRE_SEED choose what is sent and how.
# `docker compose run --rm noisewire COMMAND ...` runs any command in received/; the examples are in /examples.

x-image: &image
  image: noisewire
  pull_policy: never

# These start as root only to become the owner of received/, before any of Noisewire runs.
x-writer: &writer
  <<: *image
  user: root
  entrypoint: [as-folder-owner.sh]
  working_dir: /received
  environment:
    FILE: ${NOISEWIRE_FILE:-./examples/sample.txt}

services:
  receiver:
    <<: *writer
    build: .
    command: [sh, -c, 'exec noisewire-receiver --listen 0.0.0.0:9002 --once --output "./$${FILE##*/}"']
    volumes: [./received:/received]

  channel:
    <<: *image
    command: [noisewire-channel, --listen, "0.0.0.0:9001", --to, "receiver:9002", --once,
              --channel, "${NOISEWIRE_CHANNEL:-bsc:0.05}"]
    depends_on: [receiver]

  sender:
    <<: *writer
    command: [noisewire-sender, --to, "channel:9001", --file, /input, --quiet, --html, report.html,
              --code, "${NOISEWIRE_CODE:-turbo:k=1024}", --seed, "${NOISEWIRE_SEED:-1}"]
    depends_on: [channel]
    volumes:
      - ./received:/received
      - type: bind
        source: ${NOISEWIRE_FILE:-./examples/sample.txt}
        target: /input
        read_only: true

  noisewire:
    <<: *writer
    build: .
    profiles: [command]
    entrypoint: [as-folder-owner.sh, noisewire]
    command: [--help]
    volumes: [./received:/received]
