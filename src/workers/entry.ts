// What each worker thread runs: a catalog on connections of its own, and the tasks that the main thread names.
import { getPriority, setPriority } from 'node:os';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import type { Catalog, Task } from '../catalog/catalog.js';
import { catalogOn } from '../catalog/open.js';
import type { SharedIndex } from '../store/fingerprints.js';
import { joinStore } from '../store/open.js';
import type { Background } from '../util/background.js';
import { Channel } from './channel.js';
import type { Closable } from './thread.js';

export interface WorkerData {
  location: string;
  tasks: 'page-tasks' | 'report-tasks';
  /** How far below the process's priority the thread runs. */
  niceness: number;
}

export interface WorkerApi extends Closable {
  /** `index` is what has been added to the shared index since this thread's last task. */
  run(index: SharedIndex | undefined, task: string, ...args: unknown[]): Promise<unknown>;
}

const { location, tasks: module, niceness } = workerData as WorkerData;

// Only Linux sets it for a single thread.
if (process.platform === 'linux') setPriority(Math.min(19, getPriority() + niceness));

const loaded: object = await (module === 'page-tasks' ? import('./page-tasks.js') : import('./report-tasks.js'));
// By the functions' own names, which a bundler may change.
const tasks = new Map((Object.values(loaded) as Task<unknown[], unknown>[]).map((task) => [task.name, task]));
const store = await joinStore(location);

const api: WorkerApi = {
  async run(index, name, ...args) {
    if (index !== undefined) store.index?.adopt(index);
    const task = tasks.get(name);
    if (task === undefined) throw new Error(`"${name}" is not exported by workers/${module}.ts.`);
    return task(catalog, ...args);
  },
  close: () => store.close(),
};

const { remote } = new Channel<{ background: Background }>(parentPort as MessagePort, api);
const catalog: Catalog = { ...catalogOn(store), background: remote.background };
