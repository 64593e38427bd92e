ALTER TABLE `pages` ADD `headline` text;--> statement-breakpoint
ALTER TABLE `pages` ADD `doubtful` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `pages` ADD `vocabulary` text DEFAULT '' NOT NULL;