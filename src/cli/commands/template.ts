import { Argument, Command } from 'commander';
import type { ListQuery } from '../../client/inputs.js';
import type { RepeatedBlock, RepeatedBlockList } from '../../contract/answers.js';
import { Problem } from '../../contract/problem.js';
import { counted } from '../../util/figures.js';
import { collapseWhitespace, firstCharacters } from '../../util/strings.js';
import { withClient } from '../connect.js';
import { asTyped, collectionOption, dbOption, jsonOption, option, serverOption } from '../options.js';
import { print, printJson } from '../print.js';

const SHOWN_LENGTH = 200;

type Ruling = 'yes' | 'no' | 'auto';

interface Options {
  collection: string;
  site?: string;
  limit?: string;
  json?: boolean;
}

export const templateCommand = (): Command =>
  new Command('template')
    .summary('list the blocks that a site repeats, or rule on one')
    .description('List the blocks that five or more pages of a site repeat, or say whether one of them is template.')
    .argument('[id]', 'a block from the list')
    .addArgument(
      new Argument('[ruling]', 'whether it is template; auto lets the pages decide').choices(['yes', 'no', 'auto']),
    )
    .addOption(option('--site <host>', 'list only the blocks of this host'))
    .addOption(option('--limit <count>', 'the most blocks to list (default: 100)'))
    .addOption(dbOption())
    .addOption(serverOption())
    .addOption(collectionOption())
    .addOption(jsonOption())
    .action(template);

async function template(
  id: string | undefined,
  ruling: Ruling | undefined,
  options: Options,
  command: Command,
): Promise<void> {
  const { collection, site, limit, json } = options;
  if (id !== undefined && ruling === undefined)
    throw new Problem('invalid_request', "After a block's id, say yes, no or auto.");
  await withClient(command, 'read', async (client) => {
    if (id === undefined) {
      const list = await client.listRepeatedBlocks(collection, { site, ...asTyped<ListQuery>({ limit }) });
      return json ? printJson(list) : print(...listLines(list));
    }
    if (ruling === 'auto') {
      await client.withdrawRuling(collection, id);
      return json ? printJson({ id, decidedBy: 'pages' }) : print(`The pages decide again whether ${id} is template.`);
    }
    const block = await client.ruleOnBlock(collection, id, ruling === 'yes');
    return json ? printJson(block) : print(...blockLines(block));
  });
}

function listLines({ items, total, truncated }: RepeatedBlockList): string[] {
  return [
    ...items.flatMap((block) => [...blockLines(block), '']),
    `${counted(total, 'repeated block')}${total > items.length ? `; raise --limit to list more than ${items.length}` : ''}.`,
    ...(truncated ? ['Rarer blocks were left out.'] : []),
  ];
}

function blockLines({ id, site, text, words, pages, template: isTemplate, decidedBy }: RepeatedBlock): string[] {
  const state = (isTemplate ? 'template' : 'not template') + (decidedBy === 'user' ? ', by your ruling' : '');
  const whole = collapseWhitespace(text);
  const shown = firstCharacters(whole, SHOWN_LENGTH);
  return [
    `${id}  ${state}: ${counted(words, 'word')} on ${counted(pages, 'page')}${site === null ? '' : ` of ${site}`}`,
    `  ${shown}${shown === whole ? '' : '…'}`,
  ];
}
