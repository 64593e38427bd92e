CREATE TABLE "probes" (
	"collection" integer NOT NULL,
	"origin" text COLLATE "C" NOT NULL,
	"fetched_at" double precision NOT NULL,
	"page" json
);
--> statement-breakpoint
ALTER TABLE "pages" ADD COLUMN "markup" json DEFAULT '{}'::json NOT NULL;--> statement-breakpoint
ALTER TABLE "addresses" ADD COLUMN "alternates" json;--> statement-breakpoint
CREATE UNIQUE INDEX "probes_by_origin" ON "probes" USING btree ("collection",left(origin, 512),(CASE WHEN length(origin) > 512 THEN md5(origin) ELSE '' END));--> statement-breakpoint
CREATE INDEX "pages_expiring" ON "pages" USING btree ((markup ->> 'unavailableAfter')) WHERE NOT noindex AND markup ->> 'unavailableAfter' IS NOT NULL;