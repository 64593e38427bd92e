ALTER TABLE "pages" ADD COLUMN "headline" text COLLATE "C";--> statement-breakpoint
ALTER TABLE "pages" ADD COLUMN "doubtful" json DEFAULT '[]'::json NOT NULL;--> statement-breakpoint
ALTER TABLE "pages" ADD COLUMN "vocabulary" text COLLATE "C" DEFAULT '' NOT NULL;