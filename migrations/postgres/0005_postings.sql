CREATE TABLE "rankings" (
	"revision" bigint NOT NULL,
	"last_change" bigint,
	"collection" integer PRIMARY KEY NOT NULL,
	"rule" text COLLATE "C" NOT NULL,
	"packed" "bytea" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "postings" (
	"row_id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "postings_row_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"page" bigint NOT NULL,
	"collection" integer NOT NULL,
	"keys" bigint[] NOT NULL
);
--> statement-breakpoint
CREATE INDEX "postings_by_page" ON "postings" USING btree ("page");--> statement-breakpoint
CREATE INDEX "postings_by_key" ON "postings" USING gin ("keys") WITH (fastupdate=false);--> statement-breakpoint
ALTER TABLE "postings" SET (toast_tuple_target = 8160);
