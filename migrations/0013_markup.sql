CREATE TABLE `probes` (
	`collection` integer NOT NULL,
	`origin` text NOT NULL,
	`fetched_at` integer NOT NULL,
	`page` text,
	PRIMARY KEY(`collection`, `origin`)
);
--> statement-breakpoint
ALTER TABLE `pages` ADD `markup` text DEFAULT '{}' NOT NULL;--> statement-breakpoint
CREATE INDEX `pages_expiring` ON `pages` (markup ->> 'unavailableAfter') WHERE NOT noindex AND markup ->> 'unavailableAfter' IS NOT NULL;--> statement-breakpoint
ALTER TABLE `addresses` ADD `alternates` text;