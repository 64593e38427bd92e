CREATE TABLE "allowances" (
	"name" text COLLATE "C" PRIMARY KEY NOT NULL,
	"full_at" double precision NOT NULL,
	"early_ms" double precision NOT NULL
);
--> statement-breakpoint
CREATE TABLE "leases" (
	"name" text COLLATE "C" PRIMARY KEY NOT NULL,
	"holder" text COLLATE "C",
	"held_until" double precision DEFAULT 0 NOT NULL,
	"next" text COLLATE "C",
	"next_until" double precision DEFAULT 0 NOT NULL,
	"note" text COLLATE "C"
);
--> statement-breakpoint
CREATE TABLE "repeats" (
	"hash" bigint NOT NULL,
	"pages" bigint NOT NULL,
	"collection" integer NOT NULL,
	"site" integer NOT NULL,
	"is_template" boolean NOT NULL,
	"witnesses" json NOT NULL,
	CONSTRAINT "repeats_collection_hash_site_pk" PRIMARY KEY("collection","hash","site")
);
--> statement-breakpoint
CREATE TABLE "ruled_sentences" (
	"hash" bigint NOT NULL,
	"collection" integer NOT NULL,
	"is_template" boolean NOT NULL,
	"ruling" text COLLATE "C" NOT NULL,
	CONSTRAINT "ruled_sentences_collection_hash_ruling_pk" PRIMARY KEY("collection","hash","ruling")
);
--> statement-breakpoint
CREATE TABLE "rulings" (
	"collection" integer NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"is_template" boolean NOT NULL,
	"site" text COLLATE "C",
	"text" text COLLATE "C" NOT NULL,
	CONSTRAINT "rulings_collection_id_pk" PRIMARY KEY("collection","id")
);
--> statement-breakpoint
CREATE TABLE "sentences" (
	"hash" bigint NOT NULL,
	"page" bigint NOT NULL,
	"collection" integer NOT NULL,
	"site" integer NOT NULL,
	CONSTRAINT "sentences_pk" PRIMARY KEY("collection","hash","site","page")
);
--> statement-breakpoint
CREATE TABLE "shingles" (
	"hash" bigint NOT NULL,
	"page" bigint NOT NULL,
	"collection" integer NOT NULL,
	"words" integer NOT NULL,
	CONSTRAINT "shingles_pk" PRIMARY KEY("collection","hash","words","page")
);
--> statement-breakpoint
CREATE TABLE "signatures" (
	"hash" uuid NOT NULL,
	"page" bigint NOT NULL,
	"collection" integer NOT NULL,
	"kind" smallint NOT NULL,
	CONSTRAINT "signatures_pk" PRIMARY KEY("collection","kind","hash","page")
);
--> statement-breakpoint
CREATE TABLE "api_keys" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"digest" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"access" json NOT NULL,
	"rate_limit" integer NOT NULL,
	"created_at" text COLLATE "C" NOT NULL,
	"revoked_at" text COLLATE "C",
	CONSTRAINT "api_keys_digest_unique" UNIQUE("digest")
);
--> statement-breakpoint
CREATE TABLE "sessions" (
	"digest" text COLLATE "C" PRIMARY KEY NOT NULL,
	"holder" text COLLATE "C" NOT NULL,
	"expires_at" double precision NOT NULL
);
--> statement-breakpoint
CREATE TABLE "changes" (
	"key" bigint NOT NULL,
	"page" bigint NOT NULL,
	"collection" integer NOT NULL,
	CONSTRAINT "changes_collection_key_pk" PRIMARY KEY("collection","key")
);
--> statement-breakpoint
CREATE TABLE "collections" (
	"key" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "collections_key_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"name" text COLLATE "C" NOT NULL,
	"pages" bigint DEFAULT 0 NOT NULL,
	"revision" bigint DEFAULT 0 NOT NULL,
	"last_change" bigint DEFAULT 0 NOT NULL,
	"method_version" integer NOT NULL,
	"settings" json NOT NULL,
	CONSTRAINT "collections_name_unique" UNIQUE("name")
);
--> statement-breakpoint
CREATE TABLE "contents" (
	"page" bigint PRIMARY KEY NOT NULL,
	"segment_count" integer NOT NULL,
	"summary_bytes" integer NOT NULL,
	"truncated" boolean NOT NULL,
	"came_as_html" boolean NOT NULL,
	"keywords" json NOT NULL,
	"stated" json NOT NULL,
	"ignored" json NOT NULL,
	"hreflang" json NOT NULL,
	"segments" "bytea" NOT NULL,
	"shingles" "bytea" NOT NULL,
	"sentences" "bytea" NOT NULL,
	"text" "bytea" NOT NULL,
	"html" "bytea"
);
--> statement-breakpoint
CREATE TABLE "pages" (
	"key" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "pages_key_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"first_key" bigint,
	"views" double precision,
	"link_share" double precision NOT NULL,
	"collection" integer NOT NULL,
	"words" integer NOT NULL,
	"own_shingles" integer NOT NULL,
	"stale" smallint DEFAULT 0 NOT NULL,
	"sampled" boolean DEFAULT false NOT NULL,
	"noindex" boolean NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"url" text COLLATE "C",
	"title" text COLLATE "C",
	"lang" text COLLATE "C" NOT NULL,
	"published_at" text COLLATE "C",
	"digest" text COLLATE "C" NOT NULL,
	"canonical" text COLLATE "C",
	"mask" json
);
--> statement-breakpoint
CREATE TABLE "pairs" (
	"low" bigint NOT NULL,
	"high" bigint NOT NULL,
	"similarity" double precision NOT NULL,
	"collection" integer NOT NULL,
	CONSTRAINT "pairs_collection_low_high_pk" PRIMARY KEY("collection","low","high")
);
--> statement-breakpoint
CREATE TABLE "fetches" (
	"fetched_at" double precision NOT NULL,
	"away_since" double precision,
	"collection" integer NOT NULL,
	"url" text COLLATE "C" NOT NULL,
	"source" text COLLATE "C",
	"etag" text COLLATE "C",
	"last_modified" text COLLATE "C",
	"basis" text COLLATE "C" NOT NULL,
	"directives" text COLLATE "C" NOT NULL,
	"links" "bytea"
);
--> statement-breakpoint
CREATE TABLE "scan_sitemaps" (
	"scan" bigint NOT NULL,
	"place" bigint NOT NULL,
	"depth" integer NOT NULL,
	"is_read" boolean DEFAULT false NOT NULL,
	"url" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "scan_urls" (
	"scan" bigint NOT NULL,
	"place" bigint NOT NULL,
	"depth" integer NOT NULL,
	"url" text COLLATE "C" NOT NULL,
	"via" text COLLATE "C" NOT NULL,
	"outcome" text COLLATE "C" NOT NULL,
	"detail" text COLLATE "C",
	"found_in" text COLLATE "C",
	"lastmod" text COLLATE "C"
);
--> statement-breakpoint
CREATE TABLE "scans" (
	"key" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "scans_key_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"collection" integer NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"status" text COLLATE "C" NOT NULL,
	"runner" text COLLATE "C" NOT NULL,
	"plan" json NOT NULL,
	"credentials" json,
	"holder" text COLLATE "C",
	"held_until" double precision NOT NULL,
	"progress" json NOT NULL,
	"created_at" double precision NOT NULL,
	"started_at" double precision,
	"finished_at" double precision
);
--> statement-breakpoint
CREATE TABLE "addresses" (
	"collection" integer NOT NULL,
	"url" text COLLATE "C" NOT NULL,
	"listed_by" text COLLATE "C",
	"outcome" text COLLATE "C" NOT NULL,
	"redirects_to" text COLLATE "C"
);
--> statement-breakpoint
CREATE TABLE "choices" (
	"collection" integer NOT NULL,
	"page" text COLLATE "C" NOT NULL,
	"pin" double precision,
	"acceptance" text COLLATE "C"
);
--> statement-breakpoint
CREATE TABLE "overlapping" (
	"page" bigint NOT NULL,
	"collection" integer NOT NULL,
	CONSTRAINT "overlapping_collection_page_pk" PRIMARY KEY("collection","page")
);
--> statement-breakpoint
CREATE TABLE "page_references" (
	"page" bigint PRIMARY KEY NOT NULL,
	"collection" integer NOT NULL,
	"packed" "bytea" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "request_marks" (
	"second" bigint NOT NULL,
	"hash" bigint NOT NULL,
	"collection" integer NOT NULL,
	CONSTRAINT "request_marks_collection_second_hash_pk" PRIMARY KEY("collection","second","hash")
);
--> statement-breakpoint
CREATE TABLE "robots_files" (
	"collection" integer NOT NULL,
	"origin" text COLLATE "C" NOT NULL,
	"fetched_at" double precision NOT NULL,
	"bytes" "bytea" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "traffic" (
	"views" double precision DEFAULT 0 NOT NULL,
	"crawls" double precision DEFAULT 0 NOT NULL,
	"variant_crawls" double precision DEFAULT 0 NOT NULL,
	"clicks" double precision,
	"impressions" double precision,
	"collection" integer NOT NULL,
	"url" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "backlog" (
	"since" double precision NOT NULL,
	"due_at" double precision NOT NULL,
	"changes" double precision NOT NULL,
	"exposure" double precision NOT NULL,
	"importance" double precision NOT NULL,
	"merit" double precision NOT NULL,
	"head_start" double precision NOT NULL,
	"collection" integer NOT NULL,
	"depth" integer NOT NULL,
	"failures" integer NOT NULL,
	"false_hints" integer NOT NULL,
	"url" text COLLATE "C" NOT NULL,
	"via" text COLLATE "C" NOT NULL,
	"outcome" text COLLATE "C" NOT NULL,
	"detail" text COLLATE "C",
	"lastmod" text COLLATE "C",
	"hint" text COLLATE "C",
	"tier" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "watches" (
	"collection" integer PRIMARY KEY NOT NULL,
	"plan" json NOT NULL,
	"credentials" json,
	"daily_budget" bigint NOT NULL,
	"state" json NOT NULL,
	"round" bigint,
	"due_at" double precision NOT NULL,
	"created_at" double precision NOT NULL
);
--> statement-breakpoint
CREATE TABLE "deliveries" (
	"key" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "deliveries_key_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"hook" bigint NOT NULL,
	"created_at" double precision NOT NULL,
	"due_at" double precision,
	"attempts" integer NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"type" text COLLATE "C" NOT NULL,
	"status" text COLLATE "C" NOT NULL,
	"detail" text COLLATE "C",
	"body" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "webhooks" (
	"key" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "webhooks_key_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"collection" integer NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"url" text COLLATE "C" NOT NULL,
	"events" json NOT NULL,
	"secret" text COLLATE "C" NOT NULL,
	"active" boolean NOT NULL,
	"created_at" double precision NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX "pages_by_id" ON "pages" USING btree ("collection",left(id, 512),(CASE WHEN length(id) > 512 THEN md5(id) ELSE '' END));--> statement-breakpoint
CREATE INDEX "pages_by_url" ON "pages" USING btree ((collection + 0),left(url, 512)) WHERE url IS NOT NULL;--> statement-breakpoint
CREATE INDEX "pages_sampled" ON "pages" USING btree ((collection + 0)) WHERE sampled;--> statement-breakpoint
CREATE INDEX "pages_stale" ON "pages" USING btree ((collection + 0),"stale",(key + 0)) WHERE stale > 0;--> statement-breakpoint
CREATE INDEX "pairs_by_high" ON "pairs" USING btree ("high");--> statement-breakpoint
CREATE INDEX "pairs_by_similarity" ON "pairs" USING btree ((collection + 0),"similarity");--> statement-breakpoint
CREATE UNIQUE INDEX "fetches_by_url" ON "fetches" USING btree ("collection",left(url, 512),(CASE WHEN length(url) > 512 THEN md5(url) ELSE '' END));--> statement-breakpoint
CREATE UNIQUE INDEX "scan_sitemaps_by_url" ON "scan_sitemaps" USING btree ("scan",left(url, 512),(CASE WHEN length(url) > 512 THEN md5(url) ELSE '' END));--> statement-breakpoint
CREATE INDEX "scan_sitemaps_unread" ON "scan_sitemaps" USING btree ((scan + 0),"place") WHERE NOT is_read;--> statement-breakpoint
CREATE UNIQUE INDEX "scan_urls_by_url" ON "scan_urls" USING btree ("scan",left(url, 512),(CASE WHEN length(url) > 512 THEN md5(url) ELSE '' END));--> statement-breakpoint
CREATE INDEX "scan_urls_pending" ON "scan_urls" USING btree ((scan + 0),"place") WHERE outcome = 'pending';--> statement-breakpoint
CREATE UNIQUE INDEX "scans_by_id" ON "scans" USING btree ("collection","id");--> statement-breakpoint
CREATE INDEX "scans_in_order" ON "scans" USING btree ((collection + 0),(key + 0));--> statement-breakpoint
CREATE INDEX "scans_unfinished" ON "scans" USING btree ("runner",(key + 0)) WHERE finished_at IS NULL;--> statement-breakpoint
CREATE UNIQUE INDEX "addresses_by_url" ON "addresses" USING btree ("collection",left(url, 512),(CASE WHEN length(url) > 512 THEN md5(url) ELSE '' END));--> statement-breakpoint
CREATE UNIQUE INDEX "choices_by_page" ON "choices" USING btree ("collection",left(page, 512),(CASE WHEN length(page) > 512 THEN md5(page) ELSE '' END));--> statement-breakpoint
CREATE INDEX "page_references_by_collection" ON "page_references" USING btree ("collection");--> statement-breakpoint
CREATE UNIQUE INDEX "robots_files_by_origin" ON "robots_files" USING btree ("collection",left(origin, 512),(CASE WHEN length(origin) > 512 THEN md5(origin) ELSE '' END));--> statement-breakpoint
CREATE UNIQUE INDEX "traffic_by_url" ON "traffic" USING btree ("collection",left(url, 512),(CASE WHEN length(url) > 512 THEN md5(url) ELSE '' END));--> statement-breakpoint
CREATE UNIQUE INDEX "backlog_by_url" ON "backlog" USING btree ("collection",left(url, 512),(CASE WHEN length(url) > 512 THEN md5(url) ELSE '' END));--> statement-breakpoint
CREATE INDEX "backlog_by_due" ON "backlog" USING btree ((collection + 0),"due_at");--> statement-breakpoint
CREATE INDEX "deliveries_of_hook" ON "deliveries" USING btree ("hook",(key + 0));--> statement-breakpoint
CREATE INDEX "deliveries_due" ON "deliveries" USING btree ((hook + 0),"due_at",(key + 0)) WHERE due_at IS NOT NULL;--> statement-breakpoint
CREATE INDEX "deliveries_ended" ON "deliveries" USING btree ("created_at") WHERE due_at IS NULL;--> statement-breakpoint
CREATE UNIQUE INDEX "webhooks_by_id" ON "webhooks" USING btree ("collection","id");