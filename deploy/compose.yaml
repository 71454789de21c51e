# From the project's root, with the token in .env:  docker compose -f deploy/compose.yaml up -d
name: gamenight

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    # These win over .env, whose values would miss the volume and the health check.
    environment:
      GAMENIGHT_DATABASE: /data/gamenight.sqlite3
      GAMENIGHT_MONITOR: "9464"
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 30s
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

volumes:
  data:
