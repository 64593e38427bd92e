import { startPostgres } from './postgres-server.js';

/** One cluster for all tests of the project. */
export default async function setup(project) {
  const server = await startPostgres({ settings: { fsync: 'off', max_connections: 300 } });
  project.provide('postgresUrl', server.url);
  return server.remove;
}
