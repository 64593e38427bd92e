import { Command, Option } from 'commander';
import type { Client } from '../../client/client.js';
import type { Cluster, ClusterChange } from '../../contract/answers.js';
import { Problem } from '../../contract/problem.js';
import { chooseFolders, type FolderSetting } from '../../ui/folder-choices.js';
import { normaliseUrl } from '../../util/url.js';
import { clusterLines, fetchClusters } from '../cluster-list.js';
import { withClient } from '../connect.js';
import {
  addRuleOptions,
  repeatable,
  collectionOption,
  dbOption,
  jsonOption,
  option,
  ruleQuery,
  serverOption,
  type RuleOptions,
} from '../options.js';
import { labelOf, print, printJson } from '../print.js';

interface Options extends RuleOptions {
  collection: string;
  folder?: string[];
  undo?: boolean;
  json?: boolean;
}

const choice = (
  name: string,
  setting: FolderSetting,
  changeOf: (pageId: string, undo: boolean) => ClusterChange,
): Command =>
  addRuleOptions(new Command(name))
    .argument('[page]', 'the URL or id of a page in the cluster')
    // It is no variable, which would stand against every page that is named.
    .addOption(
      new Option(
        '--folder <host-or-folder>',
        'in place of a page: example.com, /docs/ or example.com/docs/; repeatable',
      ).argParser(repeatable),
    )
    .addOption(option('--undo', 'take the choice back'))
    .addOption(dbOption())
    .addOption(serverOption())
    .addOption(collectionOption())
    .addOption(jsonOption())
    .action((page: string | undefined, options: Options, command: Command) => {
      const { collection, folder: folders = [], undo = false } = options;
      if ((page === undefined) === (folders.length === 0))
        throw new Problem('invalid_request', 'Name either a page, or a host or folder with --folder.');
      return withClient(command, 'read', async (client) => {
        if (page === undefined) {
          const changed = await chooseFolders(client, collection, setting, folders, undo);
          return options.json
            ? printJson(changed)
            : print(`${setting}: ${changed.settings[setting].join(', ') || 'none'}`);
        }
        const { cluster, pageId } = await clusterOf(client, page, options);
        const changed = await client.changeCluster(collection, cluster.id, changeOf(pageId, undo), ruleQuery(options));
        return options.json ? printJson(changed) : print(...clusterLines(changed).slice(0, -1));
      });
    });

export const pinCommand = (): Command =>
  choice('pin', 'preferredFolders', (pageId, undo) => ({ primary: undo ? null : pageId }))
    .summary('choose the page to keep of a cluster, or a host or folder to keep')
    .description(
      'Make a page the primary of its cluster, whatever its traffic and links. It lasts across scans. ' +
        'With --folder, keep the pages of that host or folder in every cluster. The latest choice counts most.',
    );

export const acceptCommand = (): Command =>
  choice('accept', 'acceptedFolders', (_, undo) => ({ accepted: !undo }))
    .summary('accept a cluster, a host or a folder as intended')
    .description(
      'Accept that the pages of a cluster are alike. It lasts across scans, until another page joins them. ' +
        'With --folder, accept every copy in that host or folder, also those to come.',
    );

async function clusterOf(
  client: Client,
  named: string,
  options: Options,
): Promise<{ cluster: Cluster; pageId: string }> {
  const address = normaliseUrl(named);
  for (const cluster of (await fetchClusters(client, options.collection, ruleQuery(options), {})).items) {
    const page = cluster.pages.find(({ id, url }) => id === named || labelOf(id) === named || url === address);
    if (page !== undefined) return { cluster, pageId: page.id };
  }
  throw new Problem('cluster_not_found', `No cluster of "${options.collection}" has the page ${named}.`);
}
