CREATE TABLE `repeats` (
	`collection` integer NOT NULL,
	`hash` integer NOT NULL,
	`site` integer NOT NULL,
	`pages` integer NOT NULL,
	`is_template` integer NOT NULL,
	`witnesses` text NOT NULL,
	PRIMARY KEY(`collection`, `hash`, `site`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `ruled_sentences` (
	`collection` integer NOT NULL,
	`hash` integer NOT NULL,
	`ruling` text NOT NULL,
	`is_template` integer NOT NULL,
	PRIMARY KEY(`collection`, `hash`, `ruling`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `rulings` (
	`collection` integer NOT NULL,
	`id` text NOT NULL,
	`is_template` integer NOT NULL,
	`site` text,
	`text` text NOT NULL,
	PRIMARY KEY(`collection`, `id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `sentences` (
	`collection` integer NOT NULL,
	`hash` integer NOT NULL,
	`site` integer NOT NULL,
	`page` integer NOT NULL,
	PRIMARY KEY(`collection`, `hash`, `site`, `page`)
) WITHOUT ROWID;
--> statement-breakpoint
ALTER TABLE `collections` ADD `method_version` integer DEFAULT 1 NOT NULL;--> statement-breakpoint
ALTER TABLE `contents` ADD `ignored` text;--> statement-breakpoint
ALTER TABLE `contents` ADD `sentences` blob;--> statement-breakpoint
ALTER TABLE `pages` ADD `stale` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `pages` ADD `mask` text;--> statement-breakpoint
CREATE INDEX `pages_stale` ON `pages` (`collection`,`stale`) WHERE stale > 0;