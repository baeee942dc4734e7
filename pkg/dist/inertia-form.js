const answer = (status, headers, body) => ({
    status,
    headers: new Headers(headers),
    body: typeof body === 'string' ? body : JSON.stringify(body),
});
function submit(form, options, marker, signal) {
    const own = options.visit ?? {};
    return new Promise((resolve) => {
        let outcome = { failure: 'unsent' };
        const leaving = (event) => (outcome = { url: `${event.detail.url}` });
        const callbacks = {
            // A second one is for the visit that the server redirected to.
            onBefore: ({ url }) => outcome.failure || (outcome = { url: `${url}` }),
            onStart: () => ((outcome = {}), document.addEventListener('inertia:location', leaving)),
            onSuccess: ({ url }) => (outcome = outcome.status ? outcome : { url }),
            onError: (errors) => 
            // A refusal in the shape that a server tool's route gives.
            (outcome = answer(422, { 'content-type': 'application/json' }, { errors })),
            // A visit that follows the answer cancels the request, which is still open then.
            onCancel: () => outcome.url || outcome.status || (outcome = { failure: 'unanswered' }),
            onNetworkError: () => (outcome = { failure: 'unanswered' }),
            onHttpException: ({ status, data, headers }) => (outcome = answer(status, headers, data)),
            onFinish: () => (document.removeEventListener('inertia:location', leaving), resolve(outcome)),
        };
        const visit = { ...own, headers: { ...own.headers, ...marker } };
        for (const [name, callback] of Object.entries(callbacks)) {
            visit[name] = (value) => {
                callback(value);
                // Unless it hears `false`, Inertia turns a network error into an unhandled rejection.
                return own[name]?.(value) ?? (name === 'onNetworkError' ? false : undefined);
            };
        }
        signal.addEventListener('abort', () => form.cancel());
        form.submit(options.action.method, options.action.url, visit);
        if (outcome.failure)
            resolve(outcome);
    });
}
/** Describes a form to the core. React keeps the values in `data`; Vue and Svelte keep them on the form. */
export function describeForm(inertiaForm, options) {
    const form = inertiaForm;
    return {
        ...options,
        fields: Object.keys(typeof form.data === 'function' ? form.data() : form.data),
        isBusy: () => form.processing,
        fill: (values) => form.setData ? form.setData((data) => ({ ...data, ...values })) : Object.assign(form, values),
        submit: (marker, signal) => submit(form, options, marker, signal),
    };
}
