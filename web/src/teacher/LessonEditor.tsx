/** Opens the forms on a lesson's text, or on a new lesson. `id` is that of a stored one. */
export const editLesson: (text?: string, id?: string) => void = () => undefined;
