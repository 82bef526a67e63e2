// Shapes are taken from the routes in schema.d.ts, which "npm run types" writes from the server's OpenAPI document.
type Paths = import("./schema").paths;
type Json<T> = T extends { content: { "application/json": infer Content } } ? Content : undefined;
type Operation<R> = R extends `${infer Method} ${infer Path}`
  ? Paths[`/api/v1${Path}` & keyof Paths][Lowercase<Method> & keyof Paths[keyof Paths]]
  : never;

/** T with each bilingual text replaced by a string. */
type Local<T> = T extends { en: string; zh: string } ? string : T extends object ? { [K in keyof T]: Local<T[K]> } : T;

/** A method and a path, such as "GET /groups/{id}". */
type Route = {
  [P in keyof Paths]: P extends `/api/v1${infer Path}`
    ? { [M in "get" | "post" | "put" | "delete"]: Paths[P][M] extends object ? `${Uppercase<M>} ${Path}` : never }[
        "get" | "post" | "put" | "delete"]
    : never;
}[keyof Paths];
type Sent<R extends Route> = Operation<R> extends { requestBody: infer B } ? Json<B> : undefined;
type Reply<R extends Route> = Operation<R> extends { responses: infer All } ? Local<Json<All[(200 | 201) & keyof All]>> : never;

type Board = Reply<"GET /groups/{id}">;
type Answer = Sent<"POST /groups/{id}/answers">;
type Constraint = NonNullable<Answer["must"]>[number];
type Field = Reply<"GET /needs">["items"][number];
type Picks = Reply<"POST /picks">;
type Outings = Reply<"POST /outings">;
type Recollection = Reply<"GET /memory">;
type Kit = Picks["kits"][number];

type Needs = { says: string; must: Constraint[]; wish: Constraint[] };
type Start = Pick<Answer, "from" | "datum">;
type Trouble = { code: string; message: string; outage: boolean };

/** An event of an element with data-* attributes. */
type Tap<Data extends object = { index: number }> = { currentTarget: { dataset: Data } };
/** An event of a field, picker or switch. Its data-field names what it sets. */
type Entry<Value = string> = Tap<{ field: string }> & { detail: { value: Value } };
