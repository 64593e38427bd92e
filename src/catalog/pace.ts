export { pace } from '../store/pace.js';
