// Reads a number as a pupil types it.

/**
 * Every number that the text could mean. A comma can group thousands or be a decimal point, and so can a full stop,
 * so "1,200" is 1200 or 1.2. Words around the number are passed over. It is empty unless there is just one number.
 */
export function readingsOf(text: string): number[] {
  const joined = text.normalize("NFKC").replace(/(?<=\d)[\s'’](?=\d{3}(?!\d))/g, "");
  const [typed, another] = joined.replace(/^.*=/, "").match(/[-−]?[.,]?\d+(?:[.,]\d+)*/g) ?? [];
  if (typed === undefined || another !== undefined) {
    return [];
  }
  const forms = [
    { form: /^-?(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?$/, grouping: ",", point: "." },
    { form: /^-?(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?$/, grouping: ".", point: "," },
  ];
  const signed = typed.replace("−", "-");
  return forms
    .filter(({ form }) => form.test(signed))
    .map(({ grouping, point }) => Number(signed.replaceAll(grouping, "").replace(point, ".")));
}

/** An answer may be rounded to two significant figures, or be a little out from rounding on the way. */
export function agrees(text: string, value: number, tolerance: number): boolean {
  const rounded = Number(value.toPrecision(2));
  return readingsOf(text).some((typed) => typed === rounded || Math.abs(typed - value) <= tolerance);
}
