CREATE TABLE `scan_results` (
	`scan` integer PRIMARY KEY NOT NULL,
	`packed` blob NOT NULL
);
--> statement-breakpoint
CREATE TABLE `successors` (
	`collection` integer NOT NULL,
	`url` text NOT NULL,
	`target` text,
	PRIMARY KEY(`collection`, `url`)
);
--> statement-breakpoint
CREATE TABLE `watch_changes` (
	`key` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`collection` integer NOT NULL,
	`found_at` integer NOT NULL,
	`kind` text NOT NULL,
	`url` text NOT NULL,
	`title` text,
	`detail` text NOT NULL,
	`redirects_to` text
);
--> statement-breakpoint
CREATE INDEX `watch_changes_by_collection` ON `watch_changes` (`collection`,`key`);--> statement-breakpoint
ALTER TABLE `backlog` ADD `tracked_since` integer;