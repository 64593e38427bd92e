/**
 * Sentences with nothing in common. Some models give any two texts a cosine of 0.8, and others one of 0. With the mean
 * of these taken away, all give about 0, so one rule serves them. Stored vectors rest on them: never change them.
 */
export const UNRELATED = `The ferry leaves the harbour at six unless the fog is too thick.
Knead the dough for ten minutes and let it rest under a cloth.
Shares in the bank fell after it cut its forecast for the year.
To reset the router, hold the small button until the light blinks.
She won the final in three sets, despite an injured wrist.
A fever that lasts more than three days should be seen by a doctor.
The treaty ended a war that had gone on for thirty years.
Our jackets are made of recycled wool and come in four sizes.
Bees tell each other where the flowers are by dancing.
The tenant must give two months' notice in writing.
His second novel is a quiet story about two brothers on a farm.
This function returns an empty list if no row matches the query.
Heavy snow is expected in the mountains from Thursday night.
I never thought that I would enjoy living alone so much.
Voters in the capital rejected the plan by a narrow margin.
Light from the nearest star takes four years to reach us.
Prune the roses in late winter, just above an outward bud.
The hotel has a rooftop pool and is a short walk from the old town.
Children learn to read faster when someone reads to them daily.
Check the tyre pressure before a long journey with a heavy load.
The band will release a live album recorded on its last tour.
Police are asking anyone who saw the robbery to come forward.
A pension grows most in the years just before you retire.
Two coats of primer will stop the stain from showing through.
Why do cats sleep for so much of the day?
We are hiring an accountant to join our small team.
The temple was built of sandstone in the ninth century.
Solar panels now produce cheaper power than coal does.
Thank you all for coming to celebrate our wedding.
The sum of the angles of a triangle is always the same.
Defeat the dragon to unlock the last level of the game.
Forgiveness is a choice, and not a feeling.`.split('\n');
