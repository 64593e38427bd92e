import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readWord } from '../../src/formats/documents/word.js';
import { docxOf, docxWith, wordParagraph, wordRun } from '../support/documents.js';

test('tables, footnotes and insertions are text, and deletions and comments are not', async () => {
  const body = `<w:p><w:pPr><w:pStyle w:val="Titel"/></w:pPr>${wordRun('Tides')}</w:p>
    <w:p>${wordRun('The ti')}${wordRun('de ')}<w:del><w:r><w:delText>never </w:delText></w:r></w:del>
      <w:moveFrom>${wordRun('daily ')}</w:moveFrom><w:ins>${wordRun('turns ')}</w:ins><w:moveTo>${wordRun('daily.')}</w:moveTo>
      <w:r><w:footnoteReference w:id="2"/></w:r><w:r><w:commentReference w:id="0"/></w:r></w:p>
    <w:tbl><w:tr><w:tc>${wordParagraph('High')}</w:tc><w:tc>${wordParagraph('Low')}</w:tc></w:tr></w:tbl>
    <w:p>${wordRun('Ebb')}<w:r><w:br/></w:r>${wordRun('Flow')}<w:r><w:tab/></w:r>${wordRun('Slack')}</w:p>`;
  const docx = docxOf(body, {
    styles: '<w:style w:type="paragraph" w:styleId="Titel"><w:name w:val="Title"/></w:style>',
    footnotes: `<w:footnote w:id="2">${wordParagraph('Twice, mostly.')}</w:footnote>`,
    comments: `<w:comment w:id="0">${wordParagraph('Check this.')}</w:comment>`,
  });
  expect(await readWord(docx)).toEqual({
    title: 'Tides',
    text: 'Tides\nThe tide turns daily.\nHigh\nLow\nEbb\nFlow Slack\nTwice, mostly.',
  });
});

test('any paragraphs come back as they were written', async () => {
  const piece = fc.constantFrom('tide', 'é', '潮', '🌊', '<script>', '&amp;', '[1]', '<a href="#footnote-1">a</a>');
  const paragraphs = fc.array(fc.array(piece, { minLength: 1 }).map((pieces) => pieces.join(' ')));
  const holds = async (texts) => {
    expect((await readWord(docxWith(texts))).text).toBe(texts.join('\n'));
  };
  await fc.assert(fc.asyncProperty(paragraphs, holds), { seed: 1, numRuns: 25 });
});
