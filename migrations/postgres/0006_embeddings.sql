CREATE TABLE "embeddings" (
	"key" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "embeddings_key_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"page" bigint NOT NULL,
	"collection" integer NOT NULL,
	"model" text COLLATE "C" NOT NULL,
	"resemblances" json,
	"signs" "bytea" NOT NULL,
	CONSTRAINT "embeddings_page_unique" UNIQUE("page")
);
--> statement-breakpoint
CREATE TABLE "sentence_vectors" (
	"page" bigint PRIMARY KEY NOT NULL,
	"sentences" json NOT NULL,
	"vectors" "bytea" NOT NULL
);
--> statement-breakpoint
CREATE INDEX "embeddings_by_model" ON "embeddings" USING btree ("collection","model","key");