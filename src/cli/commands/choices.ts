import { Command } from 'commander';
import type { Client } from '../../client/client.js';
import type { Cluster, ClusterChange } from '../../contract/answers.js';
import { Problem } from '../../contract/problem.js';
import { normaliseUrl } from '../../text/url.js';
import { clusterLines, fetchClusters } from '../cluster-list.js';
import { withClient } from '../connect.js';
import {
  addRuleOptions,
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
  undo?: boolean;
  json?: boolean;
}

const choice = (name: string, changeOf: (pageId: string, undo: boolean) => ClusterChange): Command =>
  addRuleOptions(new Command(name))
    .argument('<page>', 'the URL or id of a page in the cluster')
    .addOption(option('--undo', 'take the choice back'))
    .addOption(dbOption())
    .addOption(serverOption())
    .addOption(collectionOption())
    .addOption(jsonOption())
    .action((page: string, options: Options, command: Command) =>
      withClient(command, 'read', async (client) => {
        const { collection, undo = false } = options;
        const { cluster, pageId } = await clusterOf(client, page, options);
        const changed = await client.changeCluster(collection, cluster.id, changeOf(pageId, undo), ruleQuery(options));
        if (options.json) printJson(changed);
        else print(...clusterLines(changed).slice(0, -1));
      }),
    );

export const pinCommand = (): Command =>
  choice('pin', (pageId, undo) => ({ primary: undo ? null : pageId }))
    .summary('choose the page to keep of a cluster')
    .description('Make a page the primary of its cluster, whatever its traffic and links. It lasts across scans.');

export const acceptCommand = (): Command =>
  choice('accept', (_, undo) => ({ accepted: !undo }))
    .summary('accept a cluster as intended')
    .description('Accept that the pages of a cluster are alike. It lasts across scans, until another page joins them.');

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
