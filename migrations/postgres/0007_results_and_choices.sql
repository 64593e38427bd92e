CREATE TABLE "scan_results" (
	"scan" bigint PRIMARY KEY NOT NULL,
	"packed" "bytea" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "successors" (
	"row_id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "successors_row_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"collection" integer NOT NULL,
	"url" text COLLATE "C" NOT NULL,
	"target" text COLLATE "C"
);
--> statement-breakpoint
CREATE TABLE "watch_changes" (
	"key" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "watch_changes_key_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"found_at" double precision NOT NULL,
	"collection" integer NOT NULL,
	"kind" text COLLATE "C" NOT NULL,
	"url" text COLLATE "C" NOT NULL,
	"title" text COLLATE "C",
	"detail" text COLLATE "C" NOT NULL,
	"redirects_to" text COLLATE "C"
);
--> statement-breakpoint
ALTER TABLE "backlog" ADD COLUMN "tracked_since" double precision;--> statement-breakpoint
CREATE UNIQUE INDEX "successors_by_url" ON "successors" USING btree ("collection",left(url, 512),(CASE WHEN length(url) > 512 THEN md5(url) ELSE '' END));--> statement-breakpoint
CREATE INDEX "watch_changes_by_collection" ON "watch_changes" USING btree ("collection",(key + 0));