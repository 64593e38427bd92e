CREATE TABLE `addresses` (
	`collection` integer NOT NULL,
	`url` text NOT NULL,
	`listed_by` text,
	`outcome` text NOT NULL,
	`redirects_to` text,
	PRIMARY KEY(`collection`, `url`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `choices` (
	`collection` integer NOT NULL,
	`page` text NOT NULL,
	`pin` integer,
	`acceptance` text,
	PRIMARY KEY(`collection`, `page`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `overlaps` (
	`collection` integer NOT NULL,
	`page` integer NOT NULL,
	PRIMARY KEY(`collection`, `page`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `page_references` (
	`page` integer PRIMARY KEY NOT NULL,
	`collection` integer NOT NULL,
	`packed` blob NOT NULL
);
--> statement-breakpoint
CREATE INDEX `page_references_by_collection` ON `page_references` (`collection`);--> statement-breakpoint
CREATE TABLE `request_marks` (
	`collection` integer NOT NULL,
	`second` integer NOT NULL,
	`hash` integer NOT NULL,
	PRIMARY KEY(`collection`, `second`, `hash`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `robots_files` (
	`key` integer PRIMARY KEY NOT NULL,
	`collection` integer NOT NULL,
	`origin` text NOT NULL,
	`fetched_at` integer NOT NULL,
	`bytes` blob NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `robots_files_by_origin` ON `robots_files` (`collection`,`origin`);--> statement-breakpoint
CREATE TABLE `traffic` (
	`collection` integer NOT NULL,
	`url` text NOT NULL,
	`views` integer DEFAULT 0 NOT NULL,
	`crawls` integer DEFAULT 0 NOT NULL,
	`variant_crawls` integer DEFAULT 0 NOT NULL,
	`clicks` integer,
	`impressions` integer,
	PRIMARY KEY(`collection`, `url`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `backlog` (
	`collection` integer NOT NULL,
	`url` text NOT NULL,
	`via` text NOT NULL,
	`depth` integer NOT NULL,
	`outcome` text NOT NULL,
	`detail` text,
	`failures` integer NOT NULL,
	`since` integer NOT NULL,
	`changes` real NOT NULL,
	`exposure` real NOT NULL,
	`lastmod` text,
	`hint` text,
	`false_hints` integer NOT NULL,
	`importance` real NOT NULL,
	`tier` text NOT NULL,
	`merit` real NOT NULL,
	`head_start` real NOT NULL,
	`due_at` integer NOT NULL,
	PRIMARY KEY(`collection`, `url`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `backlog_by_due` ON `backlog` (`collection`,`due_at`,`merit`,`head_start`,`since`);--> statement-breakpoint
CREATE TABLE `watches` (
	`collection` integer PRIMARY KEY NOT NULL,
	`plan` text NOT NULL,
	`credentials` text,
	`daily_budget` integer NOT NULL,
	`state` text NOT NULL,
	`round` integer,
	`due_at` integer NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
ALTER TABLE `scan_urls` ADD `lastmod` text;