CREATE TABLE `addresses` (
	`collection` integer NOT NULL,
	`url` text NOT NULL,
	`listed_by` text,
	`outcome` text NOT NULL,
	`redirects_to` text,
	PRIMARY KEY(`collection`, `url`)
);
--> statement-breakpoint
CREATE TABLE `api_keys` (
	`id` text PRIMARY KEY NOT NULL,
	`digest` text NOT NULL,
	`name` text NOT NULL,
	`access` text NOT NULL,
	`rate_limit` integer NOT NULL,
	`created_at` text NOT NULL,
	`revoked_at` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `api_keys_by_digest` ON `api_keys` (`digest`);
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
);
--> statement-breakpoint
CREATE INDEX `backlog_by_due` ON `backlog` (`collection`,`due_at`,`merit`,`head_start`,`since`);
--> statement-breakpoint
CREATE TABLE `changes` (
	`key` integer PRIMARY KEY NOT NULL,
	`collection` integer NOT NULL,
	`page` integer
);
--> statement-breakpoint
CREATE TABLE `choices` (
	`collection` integer NOT NULL,
	`page` text NOT NULL,
	`pin` integer,
	`acceptance` text,
	PRIMARY KEY(`collection`, `page`)
);
--> statement-breakpoint
CREATE TABLE `collections` (
	`key` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`name` text NOT NULL,
	`pages` integer DEFAULT 0 NOT NULL,
	`revision` integer DEFAULT 0 NOT NULL,
	`settings` text NOT NULL,
	`method_version` integer DEFAULT 1 NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `collections_name_unique` ON `collections` (`name`);
--> statement-breakpoint
CREATE TABLE `contents` (
	`page` integer PRIMARY KEY NOT NULL,
	`truncated` integer NOT NULL,
	`segment_count` integer NOT NULL,
	`keywords` text NOT NULL,
	`stated` text NOT NULL,
	`segments` blob NOT NULL,
	`shingles` blob NOT NULL,
	`text` blob NOT NULL,
	`html` blob,
	`ignored` text,
	`sentences` blob,
	`hreflang` text,
	`summary_bytes` integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE TABLE `deliveries` (
	`key` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`hook` integer NOT NULL,
	`id` text NOT NULL,
	`type` text NOT NULL,
	`status` text NOT NULL,
	`attempts` integer NOT NULL,
	`detail` text,
	`created_at` integer NOT NULL,
	`due_at` integer,
	`body` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `deliveries_due` ON `deliveries` (`hook`,`due_at`) WHERE due_at IS NOT NULL;
--> statement-breakpoint
CREATE INDEX `deliveries_ended` ON `deliveries` (`created_at`) WHERE due_at IS NULL;
--> statement-breakpoint
CREATE INDEX `deliveries_of_hook` ON `deliveries` (`hook`);
--> statement-breakpoint
CREATE TABLE `fetches` (
	`key` integer PRIMARY KEY NOT NULL,
	`collection` integer NOT NULL,
	`url` text NOT NULL,
	`source` text,
	`etag` text,
	`last_modified` text,
	`basis` text NOT NULL,
	`directives` text NOT NULL,
	`fetched_at` integer NOT NULL,
	`away_since` integer,
	`links` blob
);
--> statement-breakpoint
CREATE UNIQUE INDEX `fetches_by_url` ON `fetches` (`collection`,`url`);
--> statement-breakpoint
CREATE TABLE `overlaps` (
	`collection` integer NOT NULL,
	`page` integer NOT NULL,
	PRIMARY KEY(`collection`, `page`)
);
--> statement-breakpoint
CREATE TABLE `page_references` (
	`page` integer PRIMARY KEY NOT NULL,
	`collection` integer NOT NULL,
	`packed` blob NOT NULL
);
--> statement-breakpoint
CREATE INDEX `page_references_by_collection` ON `page_references` (`collection`);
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
	`sampled` integer DEFAULT false NOT NULL,
	`stale` integer DEFAULT 0 NOT NULL,
	`mask` text,
	`link_share` real DEFAULT 0 NOT NULL,
	`canonical` text,
	`noindex` integer DEFAULT false NOT NULL,
	`first_key` integer,
	`own_shingles` integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `pages_by_id` ON `pages` (`collection`,`id`);
--> statement-breakpoint
CREATE INDEX `pages_by_url` ON `pages` (`collection`,`url`) WHERE url IS NOT NULL;
--> statement-breakpoint
CREATE INDEX `pages_sampled` ON `pages` (`collection`) WHERE sampled = 1;
--> statement-breakpoint
CREATE INDEX `pages_stale` ON `pages` (`collection`,`stale`) WHERE stale > 0;
--> statement-breakpoint
CREATE TABLE `pairs` (
	`collection` integer NOT NULL,
	`low` integer NOT NULL,
	`high` integer NOT NULL,
	`similarity` real NOT NULL,
	PRIMARY KEY(`collection`, `low`, `high`)
);
--> statement-breakpoint
CREATE INDEX `pairs_by_high` ON `pairs` (`collection`,`high`,`similarity`);
--> statement-breakpoint
CREATE INDEX `pairs_by_similarity` ON `pairs` (`collection`,`similarity`);
--> statement-breakpoint
CREATE TABLE `posting_blocks` (
	`key` integer PRIMARY KEY NOT NULL,
	`bytes` blob NOT NULL
);
--> statement-breakpoint
CREATE TABLE `posting_log` (
	`key` integer PRIMARY KEY NOT NULL,
	`page` integer NOT NULL,
	`held` blob NOT NULL,
	`crowded` blob NOT NULL
);
--> statement-breakpoint
CREATE TABLE `posting_runs` (
	`key` integer PRIMARY KEY NOT NULL,
	`last_entry` integer NOT NULL,
	`size` integer NOT NULL,
	`deletions` integer NOT NULL,
	`fences` blob NOT NULL,
	`filter` blob NOT NULL
);
--> statement-breakpoint
CREATE TABLE `repeats` (
	`collection` integer NOT NULL,
	`hash` integer NOT NULL,
	`site` integer NOT NULL,
	`pages` integer NOT NULL,
	`is_template` integer NOT NULL,
	`witnesses` text NOT NULL,
	PRIMARY KEY(`collection`, `hash`, `site`)
);
--> statement-breakpoint
CREATE TABLE `request_marks` (
	`collection` integer NOT NULL,
	`second` integer NOT NULL,
	`hash` integer NOT NULL,
	PRIMARY KEY(`collection`, `second`, `hash`)
);
--> statement-breakpoint
CREATE TABLE `robots_files` (
	`key` integer PRIMARY KEY NOT NULL,
	`collection` integer NOT NULL,
	`origin` text NOT NULL,
	`fetched_at` integer NOT NULL,
	`bytes` blob NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `robots_files_by_origin` ON `robots_files` (`collection`,`origin`);
--> statement-breakpoint
CREATE TABLE `ruled_sentences` (
	`collection` integer NOT NULL,
	`hash` integer NOT NULL,
	`ruling` text NOT NULL,
	`is_template` integer NOT NULL,
	PRIMARY KEY(`collection`, `hash`, `ruling`)
);
--> statement-breakpoint
CREATE TABLE `rulings` (
	`collection` integer NOT NULL,
	`id` text NOT NULL,
	`is_template` integer NOT NULL,
	`site` text,
	`text` text NOT NULL,
	PRIMARY KEY(`collection`, `id`)
);
--> statement-breakpoint
CREATE TABLE `scan_sitemaps` (
	`scan` integer NOT NULL,
	`url` text NOT NULL,
	`place` integer NOT NULL,
	`depth` integer NOT NULL,
	`is_read` integer NOT NULL,
	PRIMARY KEY(`scan`, `url`)
);
--> statement-breakpoint
CREATE INDEX `scan_sitemaps_unread` ON `scan_sitemaps` (`scan`,`place`) WHERE is_read = 0;
--> statement-breakpoint
CREATE TABLE `scan_urls` (
	`scan` integer NOT NULL,
	`url` text NOT NULL,
	`place` integer NOT NULL,
	`via` text NOT NULL,
	`depth` integer NOT NULL,
	`outcome` text NOT NULL,
	`detail` text,
	`found_in` text, `lastmod` text,
	PRIMARY KEY(`scan`, `url`)
);
--> statement-breakpoint
CREATE INDEX `scan_urls_pending` ON `scan_urls` (`scan`,`place`) WHERE outcome = 'pending';
--> statement-breakpoint
CREATE TABLE `scans` (
	`key` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`collection` integer NOT NULL,
	`id` text NOT NULL,
	`status` text NOT NULL,
	`runner` text NOT NULL,
	`plan` text NOT NULL,
	`credentials` text,
	`holder` text,
	`held_until` integer NOT NULL,
	`progress` text NOT NULL,
	`created_at` integer NOT NULL,
	`started_at` integer,
	`finished_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `scans_by_id` ON `scans` (`collection`,`id`);
--> statement-breakpoint
CREATE INDEX `scans_unfinished` ON `scans` (`runner`) WHERE finished_at IS NULL;
--> statement-breakpoint
CREATE TABLE `sentences` (
	`collection` integer NOT NULL,
	`hash` integer NOT NULL,
	`site` integer NOT NULL,
	`page` integer NOT NULL,
	PRIMARY KEY(`collection`, `hash`, `site`, `page`)
);
--> statement-breakpoint
CREATE TABLE `sessions` (
	`digest` text PRIMARY KEY NOT NULL,
	`holder` text NOT NULL,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `shingles` (
	`collection` integer NOT NULL,
	`hash` integer NOT NULL,
	`words` integer NOT NULL,
	`page` integer NOT NULL,
	PRIMARY KEY(`collection`, `hash`, `words`, `page`)
);
--> statement-breakpoint
CREATE TABLE `signatures` (
	`collection` integer NOT NULL,
	`kind` integer NOT NULL,
	`hash` blob NOT NULL,
	`page` integer NOT NULL,
	PRIMARY KEY(`collection`, `kind`, `hash`, `page`)
);
--> statement-breakpoint
CREATE TABLE `traffic` (
	`collection` integer NOT NULL,
	`url` text NOT NULL,
	`views` integer DEFAULT 0 NOT NULL,
	`crawls` integer DEFAULT 0 NOT NULL,
	`variant_crawls` integer DEFAULT 0 NOT NULL,
	`clicks` integer,
	`impressions` integer,
	PRIMARY KEY(`collection`, `url`)
);
--> statement-breakpoint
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
CREATE TABLE `webhooks` (
	`key` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`collection` integer NOT NULL,
	`id` text NOT NULL,
	`url` text NOT NULL,
	`events` text NOT NULL,
	`secret` text NOT NULL,
	`active` integer NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `webhooks_by_id` ON `webhooks` (`collection`,`id`);
