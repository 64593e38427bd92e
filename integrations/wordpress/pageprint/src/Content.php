<?php

namespace Pageprint;

/**
 * A post's own words, as HTML. Dynamic blocks and shortcodes are not run: they have side effects, and a list of the
 * latest posts would make every page a copy of those posts.
 */
final class Content
{
    public static function html(string $content): string
    {
        $html = has_blocks($content) ? self::blocks(parse_blocks($content), []) : wpautop($content);
        return self::withoutShortcodes($html);
    }

    /**
     * @param int[] $within The reusable blocks being expanded, since one may hold itself.
     * @param array $overrides By a block's name, what the post has filled in for it.
     */
    private static function blocks(array $blocks, array $within, array $overrides = []): string
    {
        $html = '';
        foreach ($blocks as $block) {
            if ($block['blockName'] === 'core/block') {
                $html .= self::reusable((int) ($block['attrs']['ref'] ?? 0), $within, (array) ($block['attrs']['content'] ?? $overrides));
                continue;
            }
            $filledIn = self::filledIn($block, $overrides);
            if ($filledIn !== null) {
                $html .= $filledIn . self::blocks($block['innerBlocks'], $within, $overrides);
                continue;
            }
            $next = 0;
            foreach ($block['innerContent'] as $piece) {
                $html .= $piece ?? self::blocks([$block['innerBlocks'][$next++]], $within, $overrides);
            }
        }
        return $html;
    }

    /** Since WordPress 6.6, each post that uses a synced pattern can put its own text into the pattern's blocks. */
    private static function filledIn(array $block, array $overrides): ?string
    {
        $metadata = $block['attrs']['metadata'] ?? null;
        if (!is_string($metadata['name'] ?? null)) {
            return null;
        }
        foreach (['content', 'text', 'caption'] as $attribute) {
            $source = $metadata['bindings'][$attribute]['source'] ?? $metadata['bindings']['__default']['source'] ?? null;
            $text = $overrides[$metadata['name']][$attribute] ?? null;
            if ($source === 'core/pattern-overrides' && is_string($text)) {
                $tag = preg_match('/<(\w+)/', $block['innerHTML'], $outer) ? $outer[1] : 'p';
                return "<$tag>$text</$tag>";
            }
        }
        return null;
    }

    private static function reusable(int $id, array $within, array $overrides): string
    {
        $block = $id > 0 && !in_array($id, $within, true) ? get_post($id) : null;
        if (!$block || $block->post_type !== 'wp_block' || $block->post_status !== 'publish' || $block->post_password !== '') {
            return '';
        }
        return self::blocks(parse_blocks($block->post_content), [...$within, $id], $overrides);
    }

    /** Unlike strip_shortcodes(), keeps the text between the tags, which is where page builders put it all. */
    private static function withoutShortcodes(string $html): string
    {
        return preg_replace_callback(
            '~\[/?([^<>&/\[\]\x00-\x20=]++)[^\[\]]*+\]~',
            static fn (array $tag): string => shortcode_exists($tag[1]) ? ' ' : $tag[0],
            $html
        ) ?? $html;
    }
}
