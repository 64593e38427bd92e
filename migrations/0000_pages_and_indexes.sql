CREATE TABLE `collections` (
	`key` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`name` text NOT NULL,
	`pages` integer DEFAULT 0 NOT NULL,
	`revision` integer DEFAULT 0 NOT NULL,
	`settings` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `collections_name_unique` ON `collections` (`name`);--> statement-breakpoint
CREATE TABLE `contents` (
	`page` integer PRIMARY KEY NOT NULL,
	`method_version` integer NOT NULL,
	`truncated` integer NOT NULL,
	`segment_count` integer NOT NULL,
	`keywords` text NOT NULL,
	`stated` text NOT NULL,
	`summary` text NOT NULL,
	`segments` blob NOT NULL,
	`shingles` blob NOT NULL,
	`text` blob NOT NULL,
	`html` blob
);
--> statement-breakpoint
CREATE TABLE `pages` (
	`key` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`collection` integer NOT NULL,
	`id` text NOT NULL,
	`url` text,
	`title` text,
	`lang` text NOT NULL,
	`words` integer NOT NULL,
	`published_at` text,
	`views` real,
	`digest` text NOT NULL,
	`sampled` integer DEFAULT false NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `pages_by_id` ON `pages` (`collection`,`id`);--> statement-breakpoint
CREATE INDEX `pages_by_url` ON `pages` (`collection`,`url`) WHERE url IS NOT NULL;--> statement-breakpoint
CREATE INDEX `pages_sampled` ON `pages` (`collection`) WHERE sampled = 1;--> statement-breakpoint
CREATE TABLE `pairs` (
	`collection` integer NOT NULL,
	`low` integer NOT NULL,
	`high` integer NOT NULL,
	`similarity` real NOT NULL,
	PRIMARY KEY(`collection`, `low`, `high`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `pairs_by_high` ON `pairs` (`collection`,`high`,`similarity`);--> statement-breakpoint
CREATE INDEX `pairs_by_similarity` ON `pairs` (`collection`,`similarity`);--> statement-breakpoint
CREATE TABLE `shingles` (
	`collection` integer NOT NULL,
	`hash` integer NOT NULL,
	`words` integer NOT NULL,
	`page` integer NOT NULL,
	PRIMARY KEY(`collection`, `hash`, `words`, `page`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `signatures` (
	`collection` integer NOT NULL,
	`kind` integer NOT NULL,
	`hash` blob NOT NULL,
	`page` integer NOT NULL,
	PRIMARY KEY(`collection`, `kind`, `hash`, `page`)
) WITHOUT ROWID;
