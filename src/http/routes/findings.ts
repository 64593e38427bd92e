import type { Catalog } from '../../catalog/catalog.js';
import type { Api } from '../api.js';

export function findingRoutes(_api: Api, _catalog: Catalog): void {}
