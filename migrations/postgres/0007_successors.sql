CREATE TABLE "successors" (
	"row_id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "successors_row_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"collection" integer NOT NULL,
	"url" text COLLATE "C" NOT NULL,
	"target" text COLLATE "C"
);
--> statement-breakpoint
CREATE UNIQUE INDEX "successors_by_url" ON "successors" USING btree ("collection",left(url, 512),(CASE WHEN length(url) > 512 THEN md5(url) ELSE '' END));