import { parentPort, workerData } from 'node:worker_threads';
import { startSite } from '../scan/site.js';

parentPort.postMessage((await startSite(workerData)).origin);
