CREATE TABLE `changes` (
	`key` integer PRIMARY KEY NOT NULL,
	`collection` integer NOT NULL,
	`page` integer
);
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
ALTER TABLE `contents` ADD `summary_bytes` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
UPDATE `contents` SET `summary_bytes` = octet_length(`summary`);--> statement-breakpoint
-- The summary goes before the text as a stored block of deflate: a zero, its length, and that length inverted.
UPDATE `contents` SET
	`text` = unhex(printf('00%02X%02X%02X%02X', `summary_bytes` & 255, `summary_bytes` >> 8, ~`summary_bytes` & 255, (~`summary_bytes` >> 8) & 255) || hex(`summary`) || hex(`text`)),
	`keywords` = (
		SELECT json_group_array(json_array(value ->> 'term', value ->> 'word', CAST(round((value ->> 'weight') * (SELECT `words` FROM `pages` WHERE `pages`.`key` = `contents`.`page`)) AS integer)))
		FROM json_each(`contents`.`keywords`)
	),
	`shingles` = x'',
	`sentences` = NULL;--> statement-breakpoint
ALTER TABLE `contents` DROP COLUMN `summary`;--> statement-breakpoint
-- A page with another digest is indexed anew when the background derives it.
UPDATE `pages` SET `digest` = 'unindexed ' || `key`, `stale` = 2;--> statement-breakpoint
DELETE FROM `shingles`;--> statement-breakpoint
DELETE FROM `signatures`;--> statement-breakpoint
DELETE FROM `sentences`;--> statement-breakpoint
DELETE FROM `repeats`;