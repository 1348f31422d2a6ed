"""The yardstick for server time: a forest page written the plain way, with scikit-learn."""

from pathlib import Path

import pandas as pd
import plotly.express as px
import streamlit as st
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import export_graphviz


@st.cache_data
def load(name):
    table = pd.read_csv(Path(__file__).parents[1] / "datasets" / f"{name}.csv")
    return table.drop(columns="Day", errors="ignore")


table = load(st.query_params["data"])
X, y = pd.get_dummies(table.iloc[:, :-1]), table.iloc[:, -1]
trees, seed = 30 if len(table) > 40 else 6, int(st.query_params["seed"])
forest = RandomForestClassifier(trees, random_state=seed).fit(X, y)

rows, chart, picture = st.columns(3)
rows.dataframe(table.iloc[forest.estimators_samples_[0]])
chart.plotly_chart(px.bar(x=X.columns, y=forest.feature_importances_))
picture.graphviz_chart(export_graphviz(forest.estimators_[0], feature_names=X.columns))
