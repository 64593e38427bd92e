export const nobody = (): boolean => false;

/** The settings of a collection that is the plugin's own: no user, API or admin view reaches it. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- The inferred type is checked against Payload's.
export const internalCollection = (slug: string) => ({
  slug,
  admin: { hidden: true },
  access: { create: nobody, read: nobody, update: nobody, delete: nobody },
  endpoints: false as const,
  graphQL: false as const,
  lockDocuments: false as const,
  timestamps: false,
});
