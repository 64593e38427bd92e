import { z } from 'zod';

export const TrafficResult = z.object({ matched: z.int(), unmatched: z.int() }).meta({ id: 'TrafficResult' });

export type TrafficResult = z.infer<typeof TrafficResult>;
