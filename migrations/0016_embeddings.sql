CREATE TABLE `embeddings` (
	`key` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`page` integer NOT NULL,
	`collection` integer NOT NULL,
	`model` text NOT NULL,
	`resemblances` text,
	`signs` blob NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `embeddings_page_unique` ON `embeddings` (`page`);--> statement-breakpoint
CREATE INDEX `embeddings_by_model` ON `embeddings` (`collection`,`model`);--> statement-breakpoint
CREATE TABLE `sentence_vectors` (
	`page` integer PRIMARY KEY NOT NULL,
	`sentences` text NOT NULL,
	`vectors` blob NOT NULL
);
