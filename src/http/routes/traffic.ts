import type { Catalog } from '../../catalog/catalog.js';
import type { Api } from '../api.js';

export function trafficRoutes(_api: Api, _catalog: Catalog): void {}
