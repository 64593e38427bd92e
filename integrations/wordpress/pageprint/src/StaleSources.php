<?php

namespace Pageprint;

/** Keeps a draft from being judged by pages of this site that are out of date in the index. */
final class StaleSources
{
    /** An answer names only so many sources, and more can come up once those are gone. */
    private const ROUNDS = 5;

    /** The pages being judged, as keys. Sending a source can judge it in turn, and that must not store them. */
    private static array $judging = [];

    /**
     * Asks, brings the sources that the answer names up to date, and asks again.
     *
     * @param callable(): array $ask Gives the service's judgement.
     * @throws ServiceError Also if a withdrawn post would still be a reason to refuse.
     */
    public static function askWithout(int $postId, callable $ask, Client $client): array
    {
        // To a copy of the site, each of the live site's newer posts would seem withdrawn.
        if (Installation::isCopy()) {
            return $ask();
        }
        $pageId = Page::id($postId);
        self::$judging[$pageId] = true;
        try {
            $answer = $ask();
            $sent = [];
            for ($round = 0; $round < self::ROUNDS && $answer['decision'] !== 'allow'; $round++) {
                $rows = array_diff_key(self::queued($answer), $sent);
                if (!$rows || !self::send($rows, $client)) {
                    break;
                }
                $sent += $rows;
                $answer = $ask();
            }
        } finally {
            unset(self::$judging[$pageId]);
        }
        if ($answer['decision'] === 'block' && self::withdrawn($answer)) {
            throw new ServiceError(trim(__('The index still holds a post that is no longer published.', 'pageprint') . ' ' . Outage::message()));
        }
        return $answer;
    }

    /** The sources' rows in the queue, by post id. A withdrawn post that has none gets one. */
    private static function queued(array $answer): array
    {
        array_map([Sync::class, 'queueForLater'], self::withdrawn($answer));
        $sources = self::inOwnCollection($answer);
        // What a scan stored of a post is known only by its address.
        $rows = Queue::about(self::postIds($sources), array_filter(array_column($sources, 'url')));
        $free = array_filter($rows, static function (object $row): bool {
            $postId = (int) $row->post_id;
            return !isset(self::$judging[Page::id($postId)]) || !Page::belongsInIndex(get_post($postId));
        });
        return array_column($free, null, 'post_id');
    }

    /** Singly, since a post that went out unchecked has to meet those before it. */
    private static function send(array $rows, Client $client): bool
    {
        foreach (array_keys($rows) as $postId) {
            // Judging one of the others may have sent it.
            $row = Queue::next(1, [$postId]);
            if ($row && !Delivery::send($row, $client)) {
                return false;
            }
        }
        return true;
    }

    private static function withdrawn(array $answer): array
    {
        $postIds = self::postIds(self::inOwnCollection($answer));
        return array_filter($postIds, static fn (int $postId): bool => !Page::belongsInIndex(get_post($postId)));
    }

    private static function postIds(array $sources): array
    {
        return array_filter(array_map([Page::class, 'postId'], array_column($sources, 'id')));
    }

    private static function inOwnCollection(array $answer): array
    {
        return array_filter($answer['sources'], static fn (array $source): bool => $source['collection'] === Settings::collection());
    }
}
