# PostgreSQL, three nodes and nginx, at http://localhost:7420/. Make the .deb first: see Containerfile. Then, here:
#   printf '%s=%s\n' POSTGRES_PASSWORD "$(openssl rand -hex 16)" PARLOR_OWNER_KEY "$(openssl rand -hex 16)" >.env
#   docker compose up --build --detach
# The owner's link is http://localhost:7420/#owner=KEY. To upgrade, for each node in turn:
#   docker compose up --build --detach --no-deps --wait node-1
name: parlor

x-node: &node
  build:
    context: ../../build/release
    dockerfile: ../../packaging/cluster/Containerfile
    args:
      RELEASE: ${DEBIAN_RELEASE:-bookworm}
  environment:
    PARLOR_DATABASE: postgresql://parlor@database/parlor
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    PARLOR_OWNER_KEY: ${PARLOR_OWNER_KEY:?set it in .env}
    PARLOR_TRUSTED_PROXY: 10.74.20.2
    PARLOR_GRACE_SECONDS: 1800
  # Keep this above PARLOR_GRACE_SECONDS. A node stops as soon as its last match has ended.
  stop_grace_period: 31m
  restart: unless-stopped
  depends_on:
    database: { condition: service_healthy }
  healthcheck:
    test: [CMD, curl, --fail, --silent, "http://127.0.0.1:7420/readyz"]
    interval: 5s

services:
  database:
    image: postgres:15
    environment:
      POSTGRES_USER: parlor
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    restart: unless-stopped
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens only on a Unix socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=parlor]
      interval: 2s
      retries: 30

  # The nodes have the addresses that nginx.conf names.
  node-1:
    <<: *node
    networks: { default: { ipv4_address: 10.74.20.11 } }
  node-2:
    <<: *node
    networks: { default: { ipv4_address: 10.74.20.12 } }
  node-3:
    <<: *node
    networks: { default: { ipv4_address: 10.74.20.13 } }

  nginx:
    image: nginx:stable
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    ports: ["127.0.0.1:7420:80"] # Without the address, other machines can reach it.
    networks: { default: { ipv4_address: 10.74.20.2 } }
    restart: unless-stopped
    depends_on: [node-1, node-2, node-3]

networks:
  default:
    ipam:
      config: [{ subnet: 10.74.20.0/24, ip_range: 10.74.20.128/25 }]

volumes:
  database:
