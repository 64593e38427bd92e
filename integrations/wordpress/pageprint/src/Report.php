<?php

namespace Pageprint;

/** What an editor is told about the last attempt to publish a post. */
final class Report
{
    private const META = '_pageprint_report';

    /** allowed, warned, blocked, overridden, unchecked (published without a check) or held (not published without one). */
    public string $outcome;
    public string $message;
    /** Each with `url`, `title`, `collection` and `share`. */
    public array $sources;
    /** A few reworded sentences, each with its source's, as lines of plain text. */
    public array $reworded;
    /** Whether it is about an edit of a published post. */
    public bool $isEdit = false;
    /** The status that was asked for. */
    public string $status = 'publish';
    /** Tells a new report from one that the editor has seen. */
    public string $id;

    public function __construct(string $outcome, string $message = '', array $sources = [], array $reworded = [])
    {
        $this->outcome = $outcome;
        $this->message = $message;
        $this->sources = $sources;
        $this->reworded = $reworded;
        $this->id = wp_generate_uuid4();
    }

    public static function of(int $postId): ?self
    {
        $stored = get_post_meta($postId, self::META, true);
        if (!is_array($stored)) {
            return null;
        }
        $report = new self($stored['outcome'], $stored['message'], $stored['sources'], $stored['reworded'] ?? []);
        ['isEdit' => $report->isEdit, 'status' => $report->status, 'id' => $report->id] = $stored;
        return $report->stillApplies($postId) ? $report : null;
    }

    public function save(int $postId): void
    {
        if ($this->outcome === 'allowed') {
            delete_post_meta($postId, self::META);
        } else {
            update_post_meta($postId, self::META, wp_slash(get_object_vars($this)));
        }
    }

    public function refuses(): bool
    {
        return in_array($this->outcome, ['blocked', 'held'], true);
    }

    public function level(): string
    {
        return $this->refuses() ? 'error' : 'warning';
    }

    /** It stands in for WordPress's own notice, and so says what became of the post. */
    public function headline(): string
    {
        if ($this->refuses()) {
            $result = $this->isEdit
                ? __('Not updated. The published version is unchanged, and the edit is kept until it is discarded.', 'pageprint')
                : __('Not published. Your text is saved.', 'pageprint');
            return $this->outcome === 'held' ? "$result " . __('The duplicate check could not be made.', 'pageprint') : $result;
        }
        $result = $this->status === 'future' ? __('Scheduled', 'pageprint') : ($this->isEdit ? __('Updated', 'pageprint') : __('Published', 'pageprint'));
        return sprintf([
            /* translators: %s: "Published", "Updated" or "Scheduled". */
            'warned' => __('%s, with a warning.', 'pageprint'),
            /* translators: %s: "Published", "Updated" or "Scheduled". */
            'overridden' => __('%s, overriding the duplicate check.', 'pageprint'),
            /* translators: %s: "Published", "Updated" or "Scheduled". */
            'unchecked' => __('%s without a duplicate check. It will be checked later.', 'pageprint'),
        ][$this->outcome] ?? '', $result);
    }

    /** For the REST API and the block editor. All of it is plain text. */
    public function toArray(): array
    {
        $sources = array_map(static fn (array $source): array => $source + ['label' => self::label($source)], $this->sources);
        return ['sources' => $sources, 'refused' => $this->refuses(), 'headline' => $this->headline()] + get_object_vars($this);
    }

    public function toHtml(): string
    {
        $items = '';
        foreach ($this->sources as $source) {
            $label = esc_html(self::label($source));
            $items .= $source['url'] === ''
                ? "<li>$label</li>"
                : '<li><a href="' . esc_url($source['url']) . "\" target=\"_blank\" rel=\"noopener noreferrer\">$label</a></li>";
        }
        $html = '<p><strong>' . esc_html($this->headline()) . '</strong> ' . esc_html($this->message) . '</p>' . ($items === '' ? '' : "<ul>$items</ul>");
        $lines = implode('</p><p>', array_map('esc_html', $this->reworded));
        // Folded, since the list of posts has only a narrow column for it.
        return $lines === '' ? $html : "$html<details><summary>" . esc_html__('Reworded sentences', 'pageprint') . "</summary><p>$lines</p></details>";
    }

    private static function label(array $source): string
    {
        /* translators: 1: a page's title, 2: how much of the post is on that page, in per cent. */
        return sprintf(__('%1$s (%2$d%%)', 'pageprint'), $source['title'], round(100 * $source['share']));
    }

    /** A refusal is void once the post went out another way, such as behind a password, and a warning once it is withdrawn. */
    private function stillApplies(int $postId): bool
    {
        $isOut = in_array(get_post_status($postId), ['publish', 'future'], true);
        if (!$this->refuses()) {
            return $isOut;
        }
        if ($this->isEdit) {
            return $isOut && HeldEdit::anyOf($postId);
        }
        // A scheduled post waits for the service only while it is due, which to WordPress is from a minute before.
        $isDue = get_post_status($postId) === 'future' && get_post_time('U', true, $postId) < time() + MINUTE_IN_SECONDS;
        return !$isOut || ($this->outcome === 'held' && $isDue);
    }
}
