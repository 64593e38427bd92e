FROM node:22-bookworm-slim AS build
# better-sqlite3 is compiled where it has no prebuilt binary.
RUN apt-get update && apt-get install -y --no-install-recommends python3 make g++
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts && npm rebuild better-sqlite3
COPY tsconfig.json ./
COPY scripts/build.js scripts/bundle.js scripts/
COPY integrations/payload/src integrations/payload/src
COPY integrations/wordpress integrations/wordpress
COPY src src
RUN npm run build && cp -r node_modules/playwright-core /playwright-core && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim AS plain
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY assets assets
COPY corpus corpus
COPY migrations migrations
RUN ln -s /app/dist/program/main.js /usr/local/bin/pageprint && mkdir /data && chown node:node /data
# On 0.0.0.0 the service starts only with PAGEPRINT_API_KEY set.
ENV NODE_ENV=production PAGEPRINT_HOST=0.0.0.0 PAGEPRINT_PORT=8080 PAGEPRINT_DB=/data/pageprint.db PAGEPRINT_MODELS=/data/models
USER node
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PAGEPRINT_PORT}/healthz`).then((r) => process.exit(r.ok ? 0 : 1), () => process.exit(1))"]
ENTRYPOINT ["pageprint"]
CMD ["serve"]

# With --target browser, the image also reads pages that scripts draw.
FROM plain AS browser
COPY --from=build /playwright-core node_modules/playwright-core
USER root
RUN apt-get update && apt-get install -y --no-install-recommends chromium && rm -rf /var/lib/apt/lists/*
USER node

FROM plain
