import { Command, Option } from 'commander';
import { EVENT_TYPES, type Delivery, type EventType, type Webhook } from '../../contract/webhooks.js';
import { counted } from '../../util/figures.js';
import { withClient } from '../connect.js';
import { collectionOption, dbOption, jsonOption, serverOption } from '../options.js';
import { print, printJson, warn } from '../print.js';

interface Options {
  collection: string;
  event?: EventType[];
  json?: boolean;
}

const action = (name: string, description: string): Command =>
  new Command(name)
    .description(description)
    .addOption(dbOption())
    .addOption(serverOption())
    .addOption(collectionOption())
    .addOption(jsonOption());

const actionOnOne = (name: string, description: string): Command =>
  action(name, description).argument('<id>', 'from the list');

export const webhooksCommand = (): Command =>
  new Command('webhooks')
    .summary("send a collection's events to an address")
    .description(
      'Send new duplicates and finished scans to an address. They are queued, and a running service sends them.',
    )
    .addCommand(
      action('add', 'add a webhook, and print its signing secret this once')
        .argument('<url>', 'the receiver')
        .addOption(new Option('--event <type...>', 'only these events').choices(EVENT_TYPES))
        .action(add),
    )
    .addCommand(action('list', 'list the webhooks').action(list))
    .addCommand(actionOnOne('test', 'queue a test event').action(test))
    .addCommand(actionOnOne('deliveries', 'list the last 100 deliveries').action(deliveries))
    .addCommand(actionOnOne('delete', 'delete a webhook with its queue').action(remove));

async function add(url: string, { collection, event, json }: Options, command: Command): Promise<void> {
  const hook = await withClient(command, 'write', (client) => client.createWebhook(collection, { url, events: event }));
  if (json) printJson(hook);
  else print(hook.secret);
  warn(`Added the webhook ${hook.id}. Its secret cannot be shown again.`);
}

async function list({ collection, json }: Options, command: Command): Promise<void> {
  const { items } = await withClient(command, 'read', (client) => client.listWebhooks(collection));
  if (json) printJson(items);
  else print(...(items.length === 0 ? [`"${collection}" has no webhooks.`] : items.map(webhookLine)));
}

async function test(id: string, { collection, json }: Options, command: Command): Promise<void> {
  const delivery = await withClient(command, 'read', (client) => client.testWebhook(collection, id));
  if (json) printJson(delivery);
  else print(`Queued ${delivery.id}. "pageprint webhooks deliveries" shows how it ends.`);
}

async function deliveries(id: string, { collection, json }: Options, command: Command): Promise<void> {
  const { items } = await withClient(command, 'read', (client) => client.listDeliveries(collection, id));
  if (json) printJson(items);
  else print(...(items.length === 0 ? ['There are no deliveries.'] : items.map(deliveryLine)));
}

async function remove(id: string, { collection, json }: Options, command: Command): Promise<void> {
  await withClient(command, 'read', (client) => client.deleteWebhook(collection, id));
  if (json) printJson({ id });
  else print(`Deleted the webhook ${id}.`);
}

const webhookLine = ({ id, url, events, active }: Webhook): string =>
  `${id}  ${url}  ${events.join(', ')}${active ? '' : '; stopped by its receiver'}`;

const deliveryLine = ({ createdAt, id, type, status, attempts, detail }: Delivery): string =>
  `${createdAt}  ${id}  ${type}  ${status}, ${counted(attempts, 'attempt')}${detail === null ? '' : `: ${detail}`}`;
